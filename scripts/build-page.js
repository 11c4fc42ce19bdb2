// Bundles what the HTML report runs in the browser. It has no code yet.
export async function buildPage() {}
