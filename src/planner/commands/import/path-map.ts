// Where a folder of the source's machine is on this one.
import { groupBy } from '../../../model/collections.js';
import { ANY_HOME } from '../../../model/paths.js';
import type { Shipment } from '../../../model/portable.js';
import type { Route } from '../../../actions/relink.js';

const WINDOWS_PATH = /^(?:[A-Za-z]:|\\\\)/;

const withSlashes = (path: string): string => (WINDOWS_PATH.test(path) ? path.replaceAll('\\', '/') : path);

/** The longest comes first. The source's home becomes this one, unless a route that was asked for says otherwise. */
export function routesFor({ homes, sessions }: Shipment, asked: readonly Route[], home: string): Route[] {
  const cwds = sessions.flatMap(({ copy }) => copy.session().cwd ?? []);
  const isUsed = (from: string): boolean => cwds.some((cwd) => mapped(cwd, [{ from, to: home }]) !== undefined);
  // Sessions from a container have a home too, so only the commonest counts.
  const byHome = groupBy(
    cwds.flatMap((cwd) => ANY_HOME.exec(withSlashes(cwd))?.[0] ?? []),
    (it) => it,
  );
  const [commonest] = [...byHome.values()].sort((a, b) => b.length - a.length);
  const sourceHomes = homes.some(isUsed) ? homes : [...homes, ...(commonest?.slice(0, 1) ?? [])];
  const routes = [...asked, ...sourceHomes.filter((it) => it !== '/' && it !== '').map((from) => ({ from, to: home }))];
  const normalised = routes.map(({ from, to }) => ({ from: withSlashes(from).replace(/(?<=.)\/+$/, ''), to }));
  return normalised.sort((a, b) => b.from.length - a.from.length);
}

/** Undefined for a path that no route moves. Windows ignores letter case. */
export function mapped(recorded: string, routes: readonly Route[]): string | undefined {
  const path = withSlashes(recorded);
  const spelt = (text: string): string => (WINDOWS_PATH.test(recorded) ? text.toLowerCase() : text).normalize('NFC');
  const parts = path.split('/');
  for (const { from, to } of routes) {
    const depth = withSlashes(from).split('/').length;
    if (spelt(parts.slice(0, depth).join('/')) === spelt(withSlashes(from)))
      return [to, ...parts.slice(depth).filter((part) => part !== '')].join('/');
  }
  return undefined;
}
