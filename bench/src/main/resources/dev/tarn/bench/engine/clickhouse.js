// Runs ClickHouse on the folder that the argument names, until the input ends.
//
// A request is a line with a statement as a JSON string. Its reply is a line of JSON too:
//   "message"                          for an error
//   [millis]                           for a statement that is not a query
//   [millis, names, types, ...rows]    for a query
const readline = require("node:readline");
const { Session } = require("chdb");

const session = new Session(process.argv[1]);

function reply(sql) {
  try {
    const start = performance.now();
    const text = session.query(sql, "JSONCompactEachRowWithNamesAndTypes");
    const millis = performance.now() - start;
    // The rows stay text, because JavaScript would round a 64-bit integer.
    const rows = text.split("\n").filter((row) => row !== "");
    return `[${[millis, ...rows].join(",")}]`;
  } catch (error) {
    // What the failed query had written would otherwise come with the next one's rows.
    session.query("SELECT 1", "CSV");
    return JSON.stringify(error.message);
  }
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => process.stdout.write(reply(JSON.parse(line)) + "\n"))
  .on("close", () => session.close());
