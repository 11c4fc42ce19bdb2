// The colours are in styles.css. Charts are drawn on a canvas, so they read them from there and redraw on a change.
import { button } from './dom.js';

const root = document.documentElement;
const changes = new EventTarget();

export function color(name: string): string {
  return getComputedStyle(root).getPropertyValue(`--${name}`).trim();
}

export function onThemeChange(redraw: () => void): void {
  changes.addEventListener('change', redraw);
}

/** Follows the system until it is pressed. */
export function themeSwitch(): HTMLElement {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const toggle = button({ class: 'control' }, () => setDark(root.dataset.theme !== 'dark'));
  function setDark(isDark: boolean): void {
    root.dataset.theme = isDark ? 'dark' : 'light';
    toggle.textContent = isDark ? 'Light theme' : 'Dark theme';
    changes.dispatchEvent(new Event('change'));
  }
  system.addEventListener('change', () => setDark(system.matches));
  setDark(system.matches);
  return toggle;
}
