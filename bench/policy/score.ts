import { readFileSync } from 'node:fs';
import { CORE_RULES, type Finding, stands } from '../../src/model/finding.js';
import { policySchema, scanText } from '../../src/policy/index.js';

export interface LabelledReply {
  id: string;
  lang: string;
  text: string;
  labels: string[];
}

export interface Judged {
  reply: LabelledReply;
  rule: string;
  outcome: 'tp' | 'fp' | 'fn' | 'tn';
  findings: Finding[];
}

export const readLabelled = (file: string): LabelledReply[] =>
  readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line));

/** Each reply under each core rule. A doubtful case counts as not found. */
export function judge(replies: readonly LabelledReply[]): Judged[] {
  const policy = policySchema.parse({});
  return replies.flatMap((reply) => {
    const all = scanText(reply.text, policy);
    return CORE_RULES.map((rule): Judged => {
      const findings = all.filter((finding) => finding.rule === rule);
      const [found, labelled] = [findings.some(stands), reply.labels.includes(rule)];
      return { reply, rule, findings, outcome: found ? (labelled ? 'tp' : 'fp') : labelled ? 'fn' : 'tn' };
    });
  });
}

export function tally(judged: readonly Judged[]): { tp: number; fp: number; fn: number; f1: number | null } {
  const count = (wanted: Judged['outcome']): number => judged.filter(({ outcome }) => outcome === wanted).length;
  const [tp, fp, fn] = [count('tp'), count('fp'), count('fn')];
  return { tp, fp, fn, f1: tp + fp + fn === 0 ? null : (2 * tp) / (2 * tp + fp + fn) };
}
