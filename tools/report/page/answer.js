// What the results come to, in a sentence; and how far they can be trusted.

import {
  distinct,
  greatest,
  groupBy,
  identity,
  independent,
  isAlgorithmKey,
} from "#report/rows.js";
import {
  counted,
  keyText,
  numberText,
  percentText,
  phrase,
  timeText,
  valueText,
} from "#report/words.js";

/** @param {string[]} clauses */
function listed(clauses) {
  const rest = clauses.length > 4 ? [`and ${clauses.length - 3} more below`] : clauses.slice(3);
  return [...clauses.slice(0, 3), ...rest].join("; ");
}

/** What tells each of some rows from the others, as " (p = 64)".
 * @param {Row[]} rows @param {string[]} keys @param {string[]} given */
function teller(rows, keys, given = []) {
  const telling = independent(
    rows,
    keys.filter((key) => !isAlgorithmKey(key)),
    given,
  );
  return (/** @type {Row} */ row) => (phrase(row, telling) ? ` (${phrase(row, telling)})` : "");
}

/** @param {Results} results */
function isoefficiencyAnswer({ data, isoefficiency, growth }) {
  const keys = data.varied.filter((key) => key !== "n");
  if (growth.length > 0) {
    const target = greatest(growth, (row) => row.target).target;
    const rows = growth.filter((row) => row.target === target);
    const where = teller(rows, keys, ["name"]);
    const clauses = rows.map(
      (row) => `as p^${row.measured_exponent.toFixed(2)} for ${row.name}${where(row)}`,
    );
    return `To hold an efficiency of ${target}, the work must grow ${listed(clauses)}`;
  }
  const found = isoefficiency.filter((row) => row.n != null);
  if (found.length === 0) return `The efficiency is out of reach: ${isoefficiency[0].reason}`;
  const ends = [...new Set([greatest(found, (row) => -row.n), greatest(found, (row) => row.n)])];
  const where = teller(ends, keys, ["name"]);
  return listed(
    ends.map(
      (row) =>
        `${row.name}${where(row)} needs ${phrase(row, ["n"])} for an efficiency of ${row.target}`,
    ),
  );
}

/** @param {Row} row */
const atText = (row) => `${keyText(row.key)} = ${valueText(row.key, row.at, row)}`;

/** @param {Results} results */
function crossoverAnswer({ data, crossovers }) {
  const groups = [...groupBy(crossovers, (row) => identity(row, data.varied)).values()];
  const [first] = groups;
  const changes = first.map((row) => `${row.after} from ${atText(row)}`);
  const where = teller(crossovers, data.varied)(first[0]);
  return `${first[0].before} is quickest at first${where}, then ${listed(changes).replaceAll(";", ", then").replace("then and", "and")}`;
}

/** @param {Results} results */
function searchAnswer({ data, minima, thresholds }) {
  const rows = [...minima, ...thresholds];
  const where = teller(rows, data.varied, ["name"]);
  return listed(
    rows.map((row) => {
      const who = row.name + where(row);
      if (row.at == null) return `${who} has no answer: ${row.reason}`;
      return row.target
        ? `${who} reaches an efficiency of ${row.target} at ${atText(row)}`
        : `${who} is quickest at ${atText(row)}, where it takes ${timeText(row.time, row)}`;
    }),
  );
}

/** @param {Results} results */
function winnersAnswer({ data, runs, winners }) {
  if (winners.length === 1) {
    const [{ winner, time, runner_up: second, margin }] = winners;
    const lead = margin === 0 ? "ties with it" : `takes ${percentText(margin)} longer`;
    return `${winner} is quickest, at ${timeText(time, runs[0])}${second && margin != null ? `; ${second} ${lead}` : ""}`;
  }
  const groups = [...groupBy(winners, (row) => row.winner)];
  if (groups.length === 1) {
    return `${groups[0][0]} is ${winners.some((row) => row.margin === 0) ? "never beaten" : "quickest"} at all ${counted(winners.length, "point")}`;
  }
  const keys = independent(
    winners,
    data.varied.filter((key) => !isAlgorithmKey(key)),
    [],
  );
  /** @param {Row[]} rows */
  const where = (rows) => {
    const [first, last] = [rows[0], rows[rows.length - 1]];
    const isStretch = keys.length === 1 && last.position - first.position + 1 === rows.length;
    if (rows.length === 1) return `at ${phrase(runs[first.run], keys)}`;
    return isStretch && Number.isFinite(first[keys[0]])
      ? `from ${phrase(runs[first.run], keys)} to ${valueText(keys[0], last[keys[0]], runs[0])}`
      : `at ${numberText(rows.length)} of ${counted(winners.length, "point")}`;
  };
  return listed(
    groups.map(([name, rows], i) => `${name} ${i === 0 ? "is quickest " : ""}${where(rows)}`),
  );
}

/** @param {Row[]} runs those that ran @param {string[]} varied */
function sweepAnswer(runs, varied) {
  const [quickest, slowest] = [-1, 1].map((sign) => greatest(runs, (run) => sign * run.time));
  if (quickest.time === slowest.time) {
    const efficiency =
      runs.length === 1 && quickest.efficiency != null
        ? `, at an efficiency of ${percentText(quickest.efficiency)}`
        : "";
    const steps = quickest.step_count ? ` in ${counted(quickest.step_count, "step")}` : "";
    return runs.length === 1
      ? `${quickest.name} takes ${timeText(quickest.time, quickest)}${steps} on ${counted(quickest.p, "node")}${efficiency}`
      : `All ${counted(runs.length, "run")} take ${timeText(quickest.time, quickest)}`;
  }
  const isOne = distinct(runs, "name").length === 1;
  const conditions = varied.filter((key) => !isAlgorithmKey(key) && quickest[key] !== slowest[key]);
  const keys = conditions.includes("label")
    ? ["label"]
    : [...(isOne ? [] : ["name"]), ...conditions];
  const [least, most] = [quickest, slowest].map(
    (run) => `${timeText(run.time, run)} (${phrase(run, keys)})`,
  );
  return `${isOne ? `${quickest.name} takes` : "The runs take"} from ${least} to ${most}`;
}

/** @param {Results} results */
export function answer(results) {
  const ran = results.runs.filter((run) => run.time != null);
  if (results.isoefficiency.length > 0) return isoefficiencyAnswer(results);
  if (results.crossovers.length > 0) return crossoverAnswer(results);
  if (results.minima.length + results.thresholds.length > 0) return searchAnswer(results);
  if (results.winners.length > 0) return winnersAnswer(results);
  return ran.length > 0 ? sweepAnswer(ran, results.data.varied) : "No point could run";
}

/** @param {Results} results @returns {{text: string, level: string}[]} */
export function checks({ data, runs, isoefficiency }) {
  /** @param {string} level @param {Row[]} rows @param {(count: string, first: Row) => string} text */
  const about = (level, rows, text) =>
    rows.length > 0 ? [{ level, text: text(counted(rows.length, "run"), rows[0]) }] : [];
  /** @param {string} key @param {any} value */
  const having = (key, value) => runs.filter((run) => run[key] === value);
  /** @param {Row} run */
  const which = (run) =>
    phrase(run, ["name", ...data.varied.filter((key) => !isAlgorithmKey(key))]);
  const unreached = isoefficiency.filter((row) => row.n == null);
  return [
    ...(data.partial
      ? [{ level: "bad", text: "Partial result: the sweep was stopped before its end." }]
      : []),
    ...(data.all_runs > runs.length
      ? [
          {
            level: "bad",
            text: `This page has only the first ${numberText(runs.length)} of ${counted(data.all_runs, "run")}.`,
          },
        ]
      : []),
    ...about(
      "bad",
      runs.filter((run) => run.error),
      (count, run) => `${count} failed. ${which(run)}: ${run.error}`,
    ),
    ...about(
      "bad",
      having("verified", false),
      (count, run) => `Wrong data in ${count}, such as ${which(run)}.`,
    ),
    ...about(
      "bad",
      having("formula.verdict", "mismatch"),
      (count, run) => `The exact formula is missed by ${count}, such as ${which(run)}.`,
    ),
    ...about(
      "bad",
      having("expected.verdict", "mismatch"),
      (count, run) => `Your formula is missed by ${count}, such as ${which(run)}.`,
    ),
    ...about(
      "good",
      having("formula.verdict", "match"),
      (count) => `The exact formula matches ${count} of ${numberText(runs.length)}.`,
    ),
    ...about(
      "good",
      having("expected.verdict", "match"),
      (count) => `Your formula matches ${count}.`,
    ),
    ...about("good", having("verified", true), (count) => `Data verified in ${count}.`),
    ...about(
      "note",
      runs.filter((run) => run.skipped),
      (count, run) => `${count} skipped. ${which(run)}: ${run.skipped}`,
    ),
    ...about(
      "note",
      unreached,
      (_, row) =>
        `Out of reach at ${counted(unreached.length, "point")}. ${which(row)}, E = ${row.target}: ${row.reason}`,
    ),
  ];
}
