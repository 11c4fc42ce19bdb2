// What was restored and when, so that the next night's run does not remove it again.
import { YEAR } from '../model/units.js';
import { drawingOnReserve } from './full-disk-reserve.js';
import { type Holder, updateState } from './store.js';

/** `names` are session ids, and paths that no session owns. Those among them that are `packable` may still be packed. */
export function addHolds(
  holder: Holder,
  names: readonly string[],
  packable: readonly string[],
  trashFor: number,
): void {
  if (names.length === 0) return;
  const now = Date.now();
  drawingOnReserve(holder.places.stateDir, () =>
    updateState(holder, 'holds', (before) => {
      const recent = Object.entries(before?.restored ?? {}).filter(([, time]) => time > now - trashFor - YEAR);
      const restored = Object.fromEntries([...recent, ...names.map((name) => [name, now] as const)]);
      const earlier = (before?.packable ?? []).filter((id) => id in restored && !names.includes(id));
      return { restored, packable: [...earlier, ...packable] };
    }),
  );
}
