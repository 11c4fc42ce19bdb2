import { button, el } from './dom.js';

/** A command, with a button that copies it. */
export function commandLine(command: string): HTMLElement {
  const text = el('code', {}, command);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command);
      control.textContent = 'Copied';
    } catch {
      // A browser may keep the clipboard from a local file.
      getSelection()?.selectAllChildren(text);
      control.textContent = 'Selected';
    }
  };
  const control = button({ class: 'control', 'aria-label': `Copy: ${command}` }, () => void copy(), 'Copy');
  control.addEventListener('blur', () => (control.textContent = 'Copy'));
  return el('div', { class: 'command' }, text, control);
}
