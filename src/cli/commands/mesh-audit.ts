import { auditWorld } from '../../main/audit/audit-world';
import { auditText } from '../../main/audit/wording';
import type { BakeOptions } from '../../main/bake/bakery';
import type { AuditOptions } from '../../shared/protocol/audit';
import { bakeWorld } from '../bake-world';
import { answer, type Printing } from '../terminal';

type Options = AuditOptions & BakeOptions & Printing;

export default async function meshAudit(path: string, options: Options): Promise<void> {
  // The bake's warnings come again among the findings.
  const baked = await bakeWorld(path, { ...options, isQuiet: true });
  const { world, bakes, bakery, save } = baked;
  const [report] = await Promise.all([auditWorld(world, bakes, bakery, options), save()]);
  answer(options, auditText(report, world.document.units ?? 'm'), report);
  if (!report.passed) process.exitCode = 1;
}
