// Bundles what the HTML report runs in the browser, with the parts of ECharts that it uses.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** Every report holds a copy of these libraries, so it has to hold their licences too. */
const NOTICES = ['echarts/NOTICE', 'echarts/LICENSE', 'echarts/licenses/LICENSE-d3', 'zrender/LICENSE'];

export function buildPage(root, outdir) {
  const notices = NOTICES.map((name) => `${name}:\n\n${readFileSync(`${root}node_modules/${name}`, 'utf8')}`);
  return build({
    absWorkingDir: root,
    entryPoints: [
      { in: 'src/page/main.ts', out: 'report' },
      { in: 'src/page/styles.css', out: 'report' },
    ],
    outdir: `${outdir}/page`,
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox115', 'safari16.4'],
    define: { 'process.env.NODE_ENV': '"production"' },
    // A browser turns CR LF into LF before it checks the script against its hash.
    banner: { js: `/*!\n${notices.join('\n').replaceAll('\r', '').replaceAll('*/', '* /')}*/` },
    logLevel: 'warning',
    metafile: true,
  });
}
