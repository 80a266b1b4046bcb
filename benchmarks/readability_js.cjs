// Reads {html, url} as JSON Lines and answers each with what Readability.js found.
// With these settings jsdom neither runs a page's scripts nor loads its resources.
const readline = require("node:readline");
const { Readability } = require("@mozilla/readability");
const { JSDOM, VirtualConsole } = require("jsdom");

function extract({ html, url }) {
  const { window } = new JSDOM(html, { url: url ?? undefined, virtualConsole: new VirtualConsole() });
  const found = new Readability(window.document).parse();
  window.close();
  return { text: found?.textContent ?? "", title: found?.title, author: found?.byline, date: found?.publishedTime };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const page = JSON.parse(line);
  const start = process.cpuUsage();
  let output;
  try {
    output = extract(page);
  } catch (error) {
    output = { error: String(error) };
  }
  const { user, system } = process.cpuUsage(start);
  console.log(JSON.stringify({ ...output, seconds: (user + system) / 1e6 }));
});
