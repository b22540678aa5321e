import { inLanguage } from '../model/diagnostic.js';
import type { Assessment } from './assessment.js';
import { deliveryRows, deliveryWarnings } from './delivery.js';
import { type Rivals, rivalsOf } from './h2.js';
import { idleSettings } from './idle-settings.js';
import { type Layout, layOut } from './layout.js';
import type { Report } from './types.js';

interface Stock extends Pick<Report, 'diagnostics'> {
  layout: Layout;
  delivery: ReturnType<typeof deliveryRows>;
  rivals: Rivals | null;
}

/** What a study holds and what is wrong with it, before any statistic. A report and `status` both start here. */
export function takeStock(assessment: Assessment): Stock {
  const layout = layOut(assessment);
  const delivery = deliveryRows(assessment, layout.tools);
  const found = [...assessment.diagnostics, ...idleSettings(layout), ...deliveryWarnings(delivery)];
  const rivals = rivalsOf(layout, (diagnostic) => found.push(diagnostic));
  return { layout, delivery, rivals, diagnostics: found.map((each) => inLanguage(each, assessment.study.language)) };
}
