// Export folders in memory.
import { memoize } from '../../../src/model/collections.js';
import { relateMessages } from './disk.js';

/**
 * `described` has folders by path, each with any facts of an `ExportFolder`. Its `files` are
 * `{ name, text, edited }` with any front matter, where `text` is the messages, spelt as in a transcript.
 */
export function exportsOn(disk, described, markerOf) {
  const listed = Object.entries(described).flatMap(([folder, { files = [] }]) =>
    files.map(({ name, ...file }) => ({ folder, path: `${folder}/${name}`, text: 'ab', ...file })),
  );
  const conversationIn = (transcripts) => {
    const texts = transcripts.map(({ path }) => disk.textAt(path));
    return texts.includes(undefined) ? undefined : texts.join('').replace(/\d/g, '');
  };
  const folderAt = memoize((path) => ({
    path,
    online: true,
    exists: true,
    writable: true,
    ...described[path],
    marker: markerOf(path.slice(1), described[path]?.marker),
    filesOf: (id) => listed.filter((file) => file.folder === path && file.path.includes(id)),
  }));
  return {
    folderAt,
    everyFolder: () => Object.keys(described).map((path) => folderAt(path)),
    compare({ path }, transcripts) {
      const [file, conversation] = [listed.find((it) => it.path === path), conversationIn(transcripts)];
      if (!file || file.edited || conversation === undefined) return undefined;
      return { digest: `#${file.text}`, relation: relateMessages(conversation, file.text) };
    },
    measure(_heading, transcripts) {
      const conversation = conversationIn(transcripts);
      return conversation === undefined ? undefined : { bytes: conversation.length, digest: `#${conversation}` };
    },
  };
}
