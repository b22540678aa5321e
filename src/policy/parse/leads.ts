import { ENDS_IN_COLON, type Frame, isBareTitle, type Place, type Sentence } from './sentence.js';

const MOST_OPENING = 3;

/** Follows the lines of a reply, and knows what the next one stands under. */
export class Leads {
  frame: Frame = { opening: [], ruled: false };
  private headings: { level: number; last: Sentence }[] = [];
  /** The last paragraph, if nothing has come since. */
  private paragraph: Sentence[] = [];
  /** The end of the last paragraph, which introduces a list or quotation after it. */
  private intro: Sentence | undefined;
  /** A lead-in with a colon also covers the paragraph after it, or all that lies between two rules. */
  private colon: { lead: Sentence; used: boolean; ruled: boolean } | undefined;
  private items: { indent: number; last: Sentence }[] = [];
  private afterBlank = true;
  /** The frame that a rule has just closed, which the next words may still name: "That is the draft." */
  private closed: Frame | undefined;
  /** The frames that have had more than headings and a quotation. */
  private filled = new WeakSet<Frame>();
  private inQuote = false;

  /** The last paragraph presents it, and so do the reply's first words until a heading has come between. */
  private presented(ruled: boolean): Frame {
    const earlier = this.headings.length === 0 ? this.frame.opening.slice(0, MOST_OPENING) : [];
    return { opening: [...earlier, ...this.paragraph], ruled };
  }

  blank(): void {
    if (this.colon?.used && !this.colon.ruled) this.colon = undefined;
    this.afterBlank = true;
  }

  block(): void {
    if (!this.colon?.ruled) this.colon = undefined;
    this.paragraph = [];
  }

  rule(): void {
    const opens = !this.frame.ruled && this.paragraph.length > 0;
    this.closed = opens ? undefined : this.frame;
    this.frame = opens ? this.presented(true) : { opening: [], ruled: false };
    if (this.colon && !this.colon.used) this.colon.ruled = true;
    else [this.colon, this.headings, this.intro] = [undefined, [], undefined];
  }

  /** `depth` is a heading's level, or another line's indentation. */
  leadOf(place: Place, depth: number): Sentence | undefined {
    // What a paragraph presents, and a quotation then gives, ends with that quotation.
    if (this.inQuote && place !== 'quote' && !this.frame.ruled && !this.filled.has(this.frame))
      this.frame = { opening: [], ruled: false };
    this.inQuote = place === 'quote';
    if (place !== 'quote' && place !== 'heading') this.filled.add(this.frame);
    if (place === 'heading') {
      const presents = this.headings.length === 0 || (this.colon && !this.colon.used);
      // A rule before a heading only parts two sections.
      if (this.closed) this.frame = { opening: this.closed.opening, ruled: false };
      else if (presents && !this.frame.ruled && this.paragraph.length > 0) this.frame = this.presented(false);
      while ((this.headings.at(-1)?.level ?? 0) >= depth) this.headings.pop();
      return this.headings.at(-1)?.last;
    }
    if (this.colon) this.colon.used = true;
    // Prose after a title's list has moved on from that title.
    if (place === 'paragraph' && depth === 0 && this.afterBlank && this.items[0]?.last.place === 'bullet')
      this.headings.pop();
    while ((this.items.at(-1)?.indent ?? -1) >= depth) this.items.pop();
    const parent = this.items.at(-1)?.last;
    return parent ?? (place === 'paragraph' ? this.colon?.lead : this.intro) ?? this.headings.at(-1)?.last;
  }

  passed(line: readonly Sentence[], depth: number): void {
    const last = line.at(-1);
    if (!last) return;
    const isTitle = this.afterBlank && isBareTitle(last.line.text.trim());
    if (last.place === 'paragraph' && this.closed?.ruled) this.closed.opening.push(...line.slice(0, MOST_OPENING));
    [this.afterBlank, this.closed] = [false, undefined];
    this.paragraph = last.place === 'paragraph' ? [...line.slice(0, MOST_OPENING - 1), last] : [];
    if (last.place === 'heading') {
      this.headings.push({ level: depth, last });
      [this.intro, this.colon, this.items] = [undefined, undefined, []];
    } else if (last.place === 'bullet' || last.place === 'step') this.items.push({ indent: depth, last });
    else if (last.place === 'row' && last.previous?.place !== 'row') this.intro = last;
    else if (last.place === 'paragraph' && this.items.length === 0) {
      // The reply's first words present all that follows them.
      if (!this.intro && !last.lead && !this.frame.ruled && this.frame.opening.length === 0)
        this.frame = { opening: line.slice(0, MOST_OPENING), ruled: false };
      this.intro = last;
      if (!(isTitle || ENDS_IN_COLON.test(last.text)) || this.colon?.ruled) return;
      // Of two lead-ins in a row, such as "Done:" and "For you:", the second ends the first.
      if (last.lead === this.colon?.lead && last.text.length < 40) last.lead = this.headings.at(-1)?.last;
      this.colon = { lead: last, used: false, ruled: false };
    }
  }
}
