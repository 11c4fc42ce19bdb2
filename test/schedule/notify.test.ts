import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { notify } from '../../src/schedule/notify.js';
import { onMachine } from './machine.js';

const TEXT = '-u "q" & <b>$(date)</b> \\n\nend';

test(
  'notify-send gets the text as one argument, with no markup or escape in it',
  onMachine((machine) => {
    notify(TEXT, 'linux', machine.env);
    assert.equal(machine.calls('notify-send'), [
      [
        '--app-name=sessionctl',
        '--',
        'sessionctl needs your attention',
        '-u "q" &amp; &lt;b&gt;$(date)&lt;/b&gt; \\\\n end',
      ],
    ]);
  }),
);

test(
  'the AppleScript is the same whatever the text',
  onMachine((machine) => {
    machine.fake('osascript');
    for (const text of [TEXT, 'plain']) notify(text, 'macos', machine.env);
    const [odd, plain] = machine.calls('osascript');
    assert.equal(odd.slice(0, -1), plain.slice(0, -1));
    assert.is(odd.at(-1), TEXT.replace('\n', ' '));
  }),
);

test(
  'without a desktop, a failure still ends with its own exit code',
  onMachine((machine) => {
    machine.remove('bin/notify-send');
    assert.match(machine.exits(2, 'apply --if-due').stderr, /^sessionctl: there is no policy yet[^\n]*\n$/);
  }),
);

test.run();
