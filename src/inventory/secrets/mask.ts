import { anyClue } from './kinds.js';

const PASSWORD_IN_URL = /(?<=:\/\/[^\s:@/]*:)[^\s@/]+(?=@)/g;
const LONG_WORD = /[\w+/-]{20,}/g;
/** Names and paths have few changes between capitals, small letters and digits. */
const CHANGE_OF_SORT = /[a-z][A-Z\d]|[A-Z][A-Z\d]|\d[A-Za-z]/g;
const UNBROKEN = /[A-Za-z\d]{16}/;

/** For a prompt that is kept as a title. It is quick and errs towards hiding, since it selects nothing. */
export function maskCredentials(text: string): string {
  if (text.search(anyClue()) < 0) return text;
  return text.replace(PASSWORD_IN_URL, '…').replace(LONG_WORD, (word) => (mayBeCredential(word) ? '…' : word));
}

function mayBeCredential(word: string): boolean {
  return (word.match(CHANGE_OF_SORT) ?? []).length >= 4 || (UNBROKEN.test(word) && word.search(anyClue()) >= 0);
}
