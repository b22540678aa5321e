// Logistic regression in which a reply is labelled and its sentences are not: the reply's odds are those of its likeliest
// sentence, smoothed so that close rivals learn too (multiple-instance learning).

/** The places of some weights, and how much each counts. */
export interface Row {
  places: Int32Array;
  values: Float32Array;
}

export interface Example {
  /** Counts for every sentence. */
  shared: Row;
  sentences: Row[];
  label: boolean;
  weight: number;
}

const SHARPNESS = 2;
const [STEPS, RATE, MOMENTUM] = [200, 0.15, 0.85];

function dot({ places, values }: Row, weights: Float64Array): number {
  let total = 0;
  for (let at = 0; at < places.length; at++) total += values[at] * weights[places[at]];
  return total;
}

function add({ places, values }: Row, times: number, to: Float64Array): void {
  for (let at = 0; at < places.length; at++) to[places[at]] += times * values[at];
}

function gradientOf(examples: readonly Example[], weights: Float64Array, ridge: number): Float64Array {
  const gradient = weights.map((weight) => ridge * weight);
  for (const { shared, sentences, label, weight } of examples) {
    const ratios = sentences.map((row) => Math.exp(SHARPNESS * dot(row, weights)));
    const total = ratios.reduce((a, b) => a + b);
    const odds = dot(shared, weights) + Math.log(total) / SHARPNESS;
    const error = weight * (1 / (1 + Math.exp(-odds)) - Number(label));
    add(shared, error, gradient);
    for (const [index, row] of sentences.entries()) add(row, (error * ratios[index]) / total, gradient);
  }
  return gradient;
}

/** By AdaGrad with momentum, on all examples at each step, so that it has no randomness. Places in `fixed` stay 0. */
export function regress(
  examples: readonly Example[],
  size: number,
  ridge: number,
  fixed: (place: number) => boolean = () => false,
): Float64Array {
  const [weights, squares, speeds] = [0, 0, 0].map(() => new Float64Array(size));
  const free = [...weights.keys()].filter((place) => !fixed(place));
  for (let step = 0; step < STEPS; step++) {
    const gradient = gradientOf(examples, weights, ridge);
    for (const place of free) {
      squares[place] += gradient[place] * gradient[place];
      speeds[place] = MOMENTUM * speeds[place] + gradient[place] / Math.sqrt(squares[place] + 1);
      weights[place] -= RATE * speeds[place];
    }
  }
  return weights;
}
