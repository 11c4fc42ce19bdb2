// One scenario, disturbed at one call in one way, and then judged.
import { spawnSync } from 'node:child_process';
import { ok } from 'node:assert';
import { CLI, ROOT, RECORDS } from '../support/home.js';
import { DAY } from '../support/transcripts.js';
import { dieAt, dieWhen, failAt, fillAt, from, isLogged, isPlanning, takesRoom } from './hooks.js';
import { isKillPoint } from './inject.js';
import { assertInvariant } from './oracle.js';
import { onRig } from './rig.js';
import { appendAsClient, LATE_LINE, SCENARIOS } from './scenarios.js';

/** The stores, without what differs between two good runs: the times of runs and the numbers of trash entries. */
function stateOf(rig, { files, mtimes, trash, state }) {
  const entries = [...files].flatMap(([path, text]) => {
    if (path.startsWith(state) || path.startsWith(rig.path(RECORDS)))
      return /\/(?:aliases|cleanup|marked|pins)\//.test(path) ? `${path} ${text}` : [];
    // A pack has the times of folders, so its checksums differ from run to run.
    if (path.endsWith('.pack.json')) return path.startsWith(trash) ? 'in the trash: a note' : path;
    if (path.startsWith(trash)) return path.endsWith('/entry.json') ? [] : `in the trash: ${text}`;
    if (/\/archived\/|\.sessionctl\.json$|profile\.json$|settings\.json$/.test(path))
      return `${path} ${text.replace(/"archivedAt":"[^"]+"/, '')}`;
    return `${path} ${text}, ${Math.round((rig.now - mtimes.get(path)) / DAY) + 0} days old`;
  });
  return entries.map((entry) => JSON.stringify(entry.replace(rig.dir, '~')));
}

const RUN_NAMES = /\d{4}-\d\d-\d\dT[\d.]+Z-[0-9a-f]{8}|(?<=\.sessionctl)-[0-9a-f]{8}|(?<=\/lock\/)[^"]+/g;

const countOf = (records, word) => records.filter(({ record, outcome }) => (outcome ?? record) === word).length;

function surplus(some, others) {
  const left = [...others];
  return some.filter((it) => !left.includes(it) || !left.splice(left.indexOf(it), 1));
}

class Stage {
  calls = [];
  shapes = new Set();

  static async set(rig, name) {
    const stage = Object.assign(new Stage(), { rig, ...(await SCENARIOS[name](rig)) });
    stage.reset = rig.checkpoint();
    stage.reset();
    stage.before = rig.observe();
    const { code, output } = await rig.call(stage.line, (call) => void stage.calls.push(call));
    ok(code === (stage.code ?? 0), output);
    stage.goal = stateOf(rig, stage.judge());
    stage.done = countOf(rig.records(), 'done');
    ok(stage.calls.some(isLogged), 'the scenario does nothing');
    return stage;
  }

  judge(options) {
    const after = this.rig.observe();
    const permanent = (path) => this.permanent === true && path.includes(this.session.id);
    assertInvariant(this.before, after, { permanent, ...options });
    return after;
  }

  /**
   * The next run has to get where an undisturbed one would have. One that planned without having read the path `unseen` may
   * have left a side file where it was, so for that only the profiles' transcripts are compared.
   */
  async converge(unseen) {
    const { rig } = this;
    const hasSeenAll = unseen === undefined;
    const left = this.judge({ cutShort: true, unseen });
    // Most faults leave what another has left before. The shape has all that is compared below, or a trial could hide another.
    const shape = JSON.stringify([
      hasSeenAll,
      stateOf(rig, left),
      ...[...left.files].map(([path, text]) => [
        path,
        path.includes('/audit/') ? text.match(/"(?:record|outcome)":"[^"]*"|\n/g) : text.length,
      ]),
    ]).replace(RUN_NAMES, '');
    if (this.shapes.has(shape)) return;
    await (countOf(rig.records(), 'done') === this.done ? rig.recover() : rig.call(this.line));

    const compared = (state) => (hasSeenAll ? state : state.flatMap((it) => /^"~\/\.claude.*?\.jsonl /.exec(it) ?? []));
    const [state, goal] = [stateOf(rig, this.judge({ unseen })), this.goal].map(compared);
    const lines = [...surplus(state, goal).map((it) => `+ ${it}`), ...surplus(goal, state).map((it) => `- ${it}`)];
    ok(lines.length === 0, ['it ends elsewhere than an undisturbed run:', ...lines].join('\n'));
    const runs = new Set(rig.records().flatMap(({ token }) => token ?? []));
    ok(countOf(rig.records(), 'end') >= runs.size, 'a run was left unfinished');
    await this.check?.();
    this.shapes.add(shape);
  }

  /** Where the session's transcript is or may come to be. */
  get transcripts() {
    return [this.session.path, this.session.in('backup')].filter(
      (path) =>
        this.calls.some((call) => call.changes && (call.path === path || call.to === path)) ||
        path === this.session.path,
    );
  }

  /** New work is never lost, and never goes to the trash. */
  judgeLateLine(written, options) {
    const { files, trash } = this.judge({ ...options, written: [written] });
    const holders = [...files].filter(([path, text]) => text.startsWith(written[1]) && !path.startsWith(trash));
    ok(
      holders.some(([path]) => !path.includes('/.sessionctl-')),
      `${LATE_LINE.trim()} is in no profile and not in the vault`,
    );
  }
}

const sinceThePlan = (stage) => (at) => at >= stage.calls.findIndex(isLogged);

/** The numbers of the wanted calls. Up to its first logged line, a run across disks is that of the same on one disk. */
function where({ calls, rig }, isWanted) {
  const first = rig.disks.length > 0 ? calls.findIndex(isLogged) : 0;
  return calls.flatMap((call, at) => (at >= first && isWanted(call) ? at : []));
}

const changing = (stage) => where(stage, (call) => isKillPoint(call, stage.rig.dir));

/** Before any other call, an append ends as it would before the next of these. */
const mayMeetTranscript = ({ name, path, to = '' }) =>
  name !== 'close' && [path, to].some((it) => /[0-9a-f]{12}\.jsonl|\/\.sessionctl-[^/]+$/.test(it));

const errorTrials = (code, canHappen) => (stage) =>
  where(stage, canHappen).map((at) => async () => {
    await stage.rig.call(stage.line, failAt(at, code));
    const { changes, path } = stage.calls[at];
    await stage.converge(changes || !isPlanning(stage.calls, at) ? undefined : path);
  });

/** For each way to disturb a scenario, its trials. EIO is tried at every call, the others where they arise. */
export const DISTURBANCES = {
  EIO: errorTrials('EIO', () => true),
  EACCES: errorTrials(
    'EACCES',
    ({ name, changes, byDescriptor }) => (changes && !byDescriptor) || name === 'open' || name === 'readdir',
  ),
  ENOSPC: errorTrials('ENOSPC', takesRoom),
  EXDEV: errorTrials('EXDEV', ({ to }) => to !== undefined),

  'a disk that stays full': (stage) =>
    where(stage, takesRoom).map((at) => async () => {
      await stage.rig.call(stage.line, fillAt(at));
      await stage.converge();
    }),

  SIGKILL: (stage) =>
    changing(stage).map((number) => async () => {
      const { rig, line } = stage;
      const at = stage.calls.slice(0, number).filter((call) => isKillPoint(call, rig.dir)).length;
      const env = { ...rig.env, FAULT: JSON.stringify({ at, disks: rig.disks }) };
      const args = ['--import', `${ROOT}/test/executor/preload.js`, CLI, ...line.split(' ')];
      const { signal, stderr } = spawnSync(process.execPath, args, { env, cwd: rig.dir, timeout: 120_000 });
      ok(signal === 'SIGKILL', `it was not killed: ${stderr}`);
      await stage.converge();
    }),

  'a crash, and another during recovery': (stage) =>
    changing(stage)
      .filter(sinceThePlan(stage))
      .map((at) => async () => {
        await stage.rig.call(stage.line, dieAt(at));
        // Each recovery gets a few changes further than the one before it.
        for (let allowed = at % 3, isDead = true; isDead; allowed += 3) {
          stage.judge({ cutShort: true });
          let changes = 0;
          const isEnd = (call) => call.changes && !call.path.includes('/lock') && changes++ === allowed;
          await stage.rig.recover(dieWhen(isEnd)).catch(() => undefined);
          isDead = changes > allowed;
        }
        await stage.converge();
      }),

  'a client that appends': (stage) =>
    stage.transcripts.flatMap((path) =>
      where(stage, mayMeetTranscript)
        .filter(sinceThePlan(stage))
        .map((at) => async () => {
          let written;
          await stage.rig.call(
            stage.line,
            from(at, () => (written ??= appendAsClient(stage.rig, path))),
          );
          stage.judgeLateLine(written ?? appendAsClient(stage.rig, path));
        }),
    ),

  'a crash, then a client that appends': (stage) =>
    stage.transcripts.flatMap((path) =>
      changing(stage)
        .filter(sinceThePlan(stage))
        .map((at) => async () => {
          await stage.rig.call(stage.line, dieAt(at));
          const written = appendAsClient(stage.rig, path);
          await stage.rig.recover();
          stage.judgeLateLine(written);
        }),
    ),
};

/** Runs the trials that `choose` picks of each disturbance. Returns their number by disturbance, and the failures. */
export const tryScenario = (name, disturbances, choose = (trials) => trials) =>
  onRig(async (rig) => {
    const stage = await Stage.set(rig, name);
    const [counts, failures] = [{}, []];
    for (const disturbance of disturbances) {
      const trials = choose([...DISTURBANCES[disturbance](stage).entries()], disturbance);
      counts[disturbance] = trials.length;
      for (const [number, trial] of trials) {
        stage.reset();
        await trial().catch((error) => failures.push(`${name} / ${disturbance} / trial ${number}: ${error.message}`));
      }
    }
    return { counts, failures };
  })();
