// The messages on the socket. Only the type checker reads this file; bot/web/messages.py reads what the page sends.

/**
 * A move's cells, such as "B3", from one end to the other.
 * @typedef {{cells: string[], digits: number[], route: "line" | "heads" | "tails" | "wrap" | "ends"}} Mark
 *
 * A move that the rules allow now, so that the page can show it before the server has judged it.
 * @typedef {Mark & {points: number, gone: number[]}} Move
 *
 * Its number, its digits with "." for a crossed cell, and the first column that was just added.
 * @typedef {[number, string, number]} Row
 *
 * @typedef {{label: string, value: string, warning?: boolean}} Stat
 * @typedef {{left: number, total: number, text: string}} Pips
 *
 * @typedef {object} View
 * @property {string} title
 * @property {string} subtitle
 * @property {Stat[]} stats
 * @property {Pips | null} adds
 * @property {Row[]} rows
 * @property {Mark | null} last
 * @property {Mark | null} hint
 * @property {string} caption
 */

/**
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {{label: string, detail?: string, send: Request | null, primary?: boolean, chosen?: boolean}} Button
 * @typedef {{rank: string, name: string, cells: (string | {tick: string} | Pips)[], you: boolean, apart: boolean}} Entry
 * @typedef {{label: string, value: number, par: number | null, result: string, text: string}} Bar
 *
 * @typedef {{kind: "text", text: string, style: string}} TextBlock
 * @typedef {{kind: "heading", text: string}} HeadingBlock
 * @typedef {{kind: "list", items: string[]}} ListBlock
 * @typedef {{kind: "buttons", buttons: Button[], style: string}} ButtonsBlock
 * @typedef {{kind: "select", label: string, options: Button[]}} SelectBlock
 * @typedef {{kind: "stats", stats: Stat[]}} StatsBlock
 * @typedef {{kind: "table", title: string, columns: {heading: string, style: string}[], rows: Entry[]}} TableBlock
 * @typedef {{kind: "chart", title: string, bars: Bar[]}} ChartBlock
 * @typedef {{kind: "share", text: string}} ShareBlock
 * @typedef {{kind: "board", view: View}} BoardBlock
 * @typedef {{label: string, views: View[], plays: number, request: Request}} Line Its views start at step `first`.
 * @typedef {{kind: "replay", lines: Line[], first: number, start: number, steps: number, practise: string}} ReplayBlock
 * @typedef {TextBlock | HeadingBlock | ListBlock | ButtonsBlock | SelectBlock | StatsBlock | TableBlock | ChartBlock
 *   | ShareBlock | BoardBlock | ReplayBlock} Block
 */

/**
 * @typedef {{name: string, label: string, spent: boolean, warning: boolean, urged: boolean}} Control
 *
 * @typedef {object} Board
 * @property {"board"} type
 * @property {number} [answers] The id of the request that this settles.
 * @property {string} game Empty in a tutorial.
 * @property {number} sheet
 * @property {number} turn Counts every change of position.
 * @property {"playing" | "lesson" | "ended"} mode
 * @property {View} view
 * @property {Move[]} moves
 * @property {Row[] | null} afterAdd The rows as an Add would leave them, where that is no secret.
 * @property {Control[]} controls
 * @property {string} status
 * @property {Block[]} notes
 * @property {{mark: Mark, points: number, by: string} | null} played
 * @property {{title: string, detail: string} | null} cleared
 * @property {{blockers: string[]} | null} refusal
 *
 * `settled` counts the first of the pending requests that were judged before the connection dropped.
 * @typedef {{type: "welcome", answers?: number, language: string, theme: string, words: Record<string, string>,
 *   menu: Block[], settled?: number}} Welcome
 * @typedef {{type: "panel", answers?: number, title: string, blocks: Block[], wide: boolean}} Panel
 * @typedef {{type: "refused", answers?: number, text: string}} Refused
 * @typedef {{type: "denied", answers?: number, text: string, final: boolean}} Denied
 * @typedef {{type: "beat", answers?: number}} Beat
 * @typedef {Board | Welcome | Panel | Refused | Denied | Beat} Message
 */

export {};
