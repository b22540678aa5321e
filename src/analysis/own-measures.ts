import { attemptsIn, type Layout } from './layout.js';
import { meanByPerson } from './scores.js';
import type { Report } from './types.js';

export function measureRows({ study, periods }: Layout): Report['measures'] {
  return study.measures.flatMap(({ id, title }) =>
    periods.map(({ tool, week, cells }) => {
      const rows = cells.flatMap((cell) => attemptsIn(cell)).map(({ row }) => row);
      const given = rows.filter(({ measures }) => Object.hasOwn(measures, id));
      const byPerson = (own: typeof given): number | null => meanByPerson(own, ({ measures }) => measures[id]);
      return {
        id,
        title: title?.[study.language] ?? id,
        tool,
        week,
        n: given.length,
        of: rows.length,
        mean: byPerson(given),
        meanOnSuccess: byPerson(given.filter(({ success }) => success === true)),
        meanOnFailure: byPerson(given.filter(({ success }) => success === false)),
      };
    }),
  );
}
