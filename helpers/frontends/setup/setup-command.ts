import { join } from 'node:path';
import type { SetupStep, StepResult } from '../../base/contracts/setup.ts';
import { SeerError, toSeerError, usageError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Handler, PlainOutcome } from '../terminal/command.ts';
import { expandHome } from '../terminal/home.ts';
import { confirmAtTerminal } from './confirm.ts';
import { type Choices, HARNESSES, type Harness, type Step } from './harnesses.ts';
import { installSkill, moveSkill } from './skill.ts';
import { SEEN_TOOL, SEER_TOOL, type Tool } from './tools.ts';

const CODEX_DISPLAY_NOTE: string =
  'Codex hides the desktop from MCP servers. Add this line to the server in its config.toml:\n' +
  '  env_vars = ["DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"]';

const SUBJECTS: Record<Step, string> = { mcp: 'MCP server', skill: 'skill' };

interface Request extends Choices {
  /** Absent for "all". */
  harness?: Harness;
  steps: Step[];
  skillDest?: string;
  serverFlags: string[];
}

export const runSeerSetup: Handler = (session, args) => setUp(session, SEER_TOOL, readRequest(SEER_TOOL, args));
export const runSeenSetup: Handler = (session, args) => setUp(session, SEEN_TOOL, readRequest(SEEN_TOOL, args));

async function setUp(session: Session, tool: Tool, request: Request): Promise<PlainOutcome> {
  const steps: SetupStep[] = [];
  for (const harness of request.harness ? [request.harness] : HARNESSES.map(tool.adapt)) {
    if (!request.harness && !harness.isInstalled(session)) {
      steps.push({ harness: harness.name, step: 'all', outcome: 'skipped', detail: 'not found on this machine' });
      continue;
    }
    for (const step of request.steps) {
      const project = request.project && harness.projectSteps.includes(step);
      if (project !== request.project)
        session.note(`note: ${harness.title} has no project scope for the ${SUBJECTS[step]}; setting it up globally`);
      const result = await runStep(session, step, tool, harness, { ...request, project }).catch(failure);
      steps.push({ harness: harness.name, step, ...result });
    }
  }
  const warning = tool.warning(session);
  if (warning) session.warn(warning);
  const failed = steps.some((step) => step.outcome === 'failed');
  return {
    lines: [...steps.map(describe), ...closingHints(session, tool, steps)],
    json: { steps },
    exitCode: failed ? 1 : 0,
  };
}

async function runStep(
  session: Session,
  step: Step,
  tool: Tool,
  harness: Harness,
  request: Request,
): Promise<StepResult> {
  const { project, confirm } = request;
  if (step === 'mcp') {
    const server = tool.server(session, harness.projectRoot?.(project));
    return harness.addServer(session, { ...server, args: [...server.args, ...request.serverFlags] }, request);
  }
  const skillsFolder = request.skillDest ?? harness.skillsFolder(project);
  const former = !project && !request.skillDest && harness.formerSkillsFolder?.();
  if (former) moveSkill(session, join(former, tool.name), join(skillsFolder, tool.name));
  return installSkill({
    name: tool.name,
    skillsFolder,
    recordLocation: tool.recordsLocation(session, project),
    confirm,
  });
}

function failure(thrown: unknown): StepResult {
  const error = toSeerError(thrown);
  const isOurs = error.code !== 'filesystem_error' && error.extras.nextAction;
  const advice = isOurs ? error.nextAction : 'Correct that, then run setup again.';
  return { outcome: 'failed', detail: `${error.message.replace(/\.$/, '')}. ${advice}` };
}

function readRequest(tool: Tool, args: Arguments): Request {
  const name = args.operands[0]?.toLowerCase() ?? 'all';
  const harness = HARNESSES.map(tool.adapt).find((known) => known.name === name);
  if (!harness && name !== 'all') {
    const known = HARNESSES.map((each) => each.name).join(', ');
    throw usageError(`unknown harness ${JSON.stringify(args.operands[0])}; use all, ${known}`);
  }
  const [config, skillDest] = [args.filled('config'), args.filled('skill-dest')];
  if (config && !harness?.takesConfig) throw usageError('--config is for "setup cursor" and "setup antigravity"');
  if (skillDest && !harness) throw usageError('--skill-dest needs a named harness, as in "setup claude"');

  const project = args.has('project');
  if (args.has('mcp-only') && args.has('skill-only')) {
    throw refusal('--mcp-only and --skill-only cannot be used together', 'Leave out both to install both.');
  }
  if (project && harness?.projectSteps.length === 0) {
    throw refusal(`${harness.title} has no project scope`, 'Leave out --project.');
  }
  return {
    harness,
    project,
    steps: args.has('mcp-only') ? ['mcp'] : args.has('skill-only') ? ['skill'] : ['mcp', 'skill'],
    serverFlags: args.has('allow-input') ? ['--allow-input'] : [],
    config: config && expandHome(config),
    skillDest: skillDest && expandHome(skillDest),
    confirm: args.has('yes') ? async () => true : confirmAtTerminal,
  };
}

/** Seen exits 1 for these, not with its usage code. */
function refusal(message: string, nextAction: string): SeerError {
  return new SeerError('invalid_arguments', message, { nextAction, exitCode: 1 });
}

function describe({ harness, step, outcome, detail }: SetupStep): string {
  const subject = step === 'all' ? '' : ` ${SUBJECTS[step]}`;
  return `${HARNESSES.find((known) => known.name === harness)?.title}${subject}: ${outcome}: ${detail}`;
}

function closingHints(session: Session, tool: Tool, steps: SetupStep[]): string[] {
  if (steps.every((step) => step.step === 'all')) {
    return ['', `No harness was found. Name one, as in "${tool.name} setup cursor".`];
  }
  const applied = steps.filter((step) => step.outcome === 'applied');
  const changed = HARNESSES.filter((harness) => applied.some((step) => step.harness === harness.name));
  if (changed.length === 0) return [];
  const needsDisplay =
    backendOf(session).desktopVariables.length > 0 &&
    applied.some(({ harness, step }) => harness === 'codex' && step === 'mcp');
  const titles = new Intl.ListFormat('en').format(changed.map((harness) => harness.title));
  return ['', ...(needsDisplay ? [CODEX_DISPLAY_NOTE] : []), `Restart ${titles} to load the change.`];
}
