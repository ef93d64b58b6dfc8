// The socket's messages, for the type checker. `python -m tools.page_types` writes this from protocol.py.

/**
 * The first message. `game` is what the page showed before, and `pending` lists its unanswered requests.
 * @typedef {object} Hello
 * @property {"hello"} type
 * @property {string} [link]
 * @property {string | null} [session]
 * @property {string | null} [game]
 * @property {Array<number>} [pending]
 */

/**
 * Plays a line on the page's board. With a `turn`, it holds only while the board stays as it is.
 * @typedef {object} Play
 * @property {"play"} type
 * @property {string} game
 * @property {number} sheet
 * @property {string} line
 * @property {number | null} [turn]
 * @property {string} [digits]
 * @property {boolean} [picked]
 * @property {number | null} [option]
 * @property {boolean} [confirmed]
 * @property {number} [id]
 */

/**
 * Does something to the page's board that is no play.
 * @typedef {object} Act
 * @property {"act"} type
 * @property {string} game
 * @property {number} sheet
 * @property {"quit" | "next" | "start_over" | "look"} action
 * @property {boolean} [confirmed]
 * @property {number} [id]
 */

/**
 * Hands back an intent that needs no board.
 * @typedef {object} Press
 * @property {"press"} type
 * @property {string} intent
 * @property {boolean} [confirmed]
 * @property {number} [id]
 */

/**
 * @typedef {object} SetTheme
 * @property {"theme"} type
 * @property {"dark" | "light" | "contrast"} theme
 * @property {number} [id]
 */

/**
 * @typedef {object} SetLanguage
 * @property {"language"} type
 * @property {string | null} language
 * @property {number} [id]
 */

/**
 * Asks again for what changes without a move: the menu, and what follows a game's end.
 * @typedef {object} Refresh
 * @property {"refresh"} type
 * @property {number} [id]
 */

/**
 * @typedef {object} ShowKeys
 * @property {"keys"} type
 * @property {number} [id]
 */

/**
 * A move's cells, such as "B3", from one end to the other.
 * @typedef {object} Mark
 * @property {Array<string>} cells
 * @property {Array<number>} digits
 * @property {"line" | "heads" | "tails" | "wrap" | "ends"} route
 */

/**
 * A move that the rules allow now, so that the page can show it before the server has judged it.
 * @typedef {object} Move
 * @property {Array<string>} cells
 * @property {Array<number>} digits
 * @property {"line" | "heads" | "tails" | "wrap" | "ends"} route
 * @property {number} points
 * @property {Array<number>} gone
 */

/**
 * @typedef {object} Stat
 * @property {string} label
 * @property {string} value
 * @property {boolean} warning
 */

/**
 * @typedef {object} Pips
 * @property {number} left
 * @property {number} total
 * @property {string} text
 */

/**
 * @typedef {object} View
 * @property {string} title
 * @property {string} subtitle
 * @property {Array<Stat>} stats
 * @property {Pips | null} adds
 * @property {Array<Row>} rows
 * @property {Mark | null} last
 * @property {Mark | null} hint
 * @property {Array<string>} stranded
 * @property {string} caption
 */

/**
 * One with nothing to `send` closes its dialog.
 * @typedef {object} Button
 * @property {string} label
 * @property {Play | Act | Press | SetTheme | SetLanguage | Refresh | ShowKeys | null} send
 * @property {string} detail
 * @property {boolean} primary
 * @property {boolean} chosen
 * @property {boolean} spent
 */

/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {string} style
 */

/**
 * @typedef {object} Entry
 * @property {string} rank
 * @property {string} name
 * @property {Array<string>} cells
 * @property {boolean} you
 * @property {boolean} apart
 */

/**
 * @typedef {object} Bar
 * @property {string} label
 * @property {number} value
 * @property {number | null} best
 * @property {number} stars
 * @property {string} text
 */

/**
 * One side of a replay. Its `views` start at the replay's `first` step, and so do the `tries` from them.
 * @typedef {object} Line
 * @property {string} label
 * @property {Array<View>} views
 * @property {Array<Button>} tries
 */

/**
 * One with nothing to `send` has not begun. Its `label` says in words all that the rest shows.
 * @typedef {object} CalendarDay
 * @property {number} number
 * @property {string} sign
 * @property {boolean} best
 * @property {boolean} today
 * @property {string} label
 * @property {Play | Act | Press | SetTheme | SetLanguage | Refresh | ShowKeys | null} send
 */

/**
 * @typedef {object} TextBlock
 * @property {"text"} kind
 * @property {string} text
 * @property {"" | "quiet" | "large" | "grave"} style
 */

/**
 * @typedef {object} HeadingBlock
 * @property {"heading"} kind
 * @property {string} text
 */

/**
 * @typedef {object} ListBlock
 * @property {"list"} kind
 * @property {Array<string>} items
 */

/**
 * @typedef {object} ButtonsBlock
 * @property {"buttons"} kind
 * @property {Array<Button>} buttons
 * @property {"" | "stack" | "compact" | "tiles"} style
 */

/**
 * @typedef {object} SelectBlock
 * @property {"select"} kind
 * @property {string} label
 * @property {Array<Button>} options
 */

/**
 * @typedef {object} ShareBlock
 * @property {"share"} kind
 * @property {string} text
 */

/**
 * @typedef {object} StatsBlock
 * @property {"stats"} kind
 * @property {Array<Stat>} stats
 */

/**
 * @typedef {object} TableBlock
 * @property {"table"} kind
 * @property {string} title
 * @property {Array<Column>} columns
 * @property {Array<Entry>} rows
 */

/**
 * @typedef {object} ChartBlock
 * @property {"chart"} kind
 * @property {string} title
 * @property {Array<Bar>} bars
 */

/**
 * @typedef {object} CalendarBlock
 * @property {"calendar"} kind
 * @property {string} title
 * @property {string} subtitle
 * @property {Array<string>} weekdays
 * @property {Array<Array<CalendarDay | null>>} weeks
 */

/**
 * @typedef {object} BoardBlock
 * @property {"board"} kind
 * @property {View} view
 */

/**
 * One part of a replay. Each of `parts` asks for the next `partSteps` steps, counted from the start.
 * @typedef {object} ReplayBlock
 * @property {"replay"} kind
 * @property {Array<Line>} lines
 * @property {number} first
 * @property {number} start
 * @property {number} steps
 * @property {Array<Press>} parts
 * @property {number} partSteps
 */

/**
 * A button that is always beside the grid. Its `name` picks its icon and its key.
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {Request} send
 * @property {boolean} spent
 * @property {boolean} warning
 * @property {boolean} urged
 */

/**
 * A move for the page to animate. `by` names another player who made it.
 * @typedef {object} Played
 * @property {Mark} mark
 * @property {number} points
 * @property {string} by
 */

/**
 * @typedef {object} Cleared
 * @property {string} title
 * @property {string} detail
 */

/**
 * @typedef {object} Refusal
 * @property {Array<string>} cells
 * @property {Array<string>} blockers
 */

/**
 * @typedef {object} Lane
 * @property {string} name
 * @property {number} solved
 * @property {number | null} place
 * @property {string} note
 */

/**
 * Everyone in a race, best first. Times are in seconds from now, so the page's own clock need not be right.
 * @typedef {object} Race
 * @property {number | null} startsIn
 * @property {number | null} endsIn
 * @property {boolean} over
 * @property {Array<Lane>} lanes
 * @property {number | null} you
 * @property {Array<number>} ghost
 */

/**
 * `settled` counts the first of the pending requests that were judged before the connection dropped.
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {number} settled
 * @property {string} place
 * @property {string} server
 * @property {number | null} answers
 */

/**
 * @typedef {object} Menu
 * @property {"menu"} type
 * @property {"dark" | "light" | "contrast"} theme
 * @property {Array<Block>} blocks
 * @property {number | null} answers
 */

/**
 * `afterAdd` is what an Add would leave, where that is no secret. `more` heads the menu.
 * @typedef {object} Board
 * @property {"board"} type
 * @property {string} game
 * @property {number} sheet
 * @property {number} turn
 * @property {"playing" | "lesson" | "ended"} mode
 * @property {View} view
 * @property {Array<Move>} moves
 * @property {Array<Row> | null} afterAdd
 * @property {Array<Control>} controls
 * @property {string} status
 * @property {Array<Block>} notes
 * @property {Array<Block>} more
 * @property {Played | null} played
 * @property {Cleared | null} cleared
 * @property {Refusal | null} refusal
 * @property {Race | null} race
 * @property {number | null} answers
 */

/**
 * The race of the page's board has changed.
 * @typedef {object} Standings
 * @property {"standings"} type
 * @property {Race} race
 * @property {number | null} answers
 */

/**
 * @typedef {object} Dialog
 * @property {"dialog"} type
 * @property {string} title
 * @property {Array<Block>} blocks
 * @property {boolean} wide
 * @property {number | null} answers
 */

/**
 * @typedef {object} Refused
 * @property {"refused"} type
 * @property {string} text
 * @property {number | null} answers
 */

/**
 * Closes the socket. Unless that is `final`, the page tries again.
 * @typedef {object} Denied
 * @property {"denied"} type
 * @property {string} text
 * @property {boolean} final
 * @property {number | null} answers
 */

/**
 * @typedef {object} Beat
 * @property {"beat"} type
 * @property {number | null} answers
 */

/**
 * @typedef {[number, string, number]} Row
 */

/**
 * @typedef {Play | Act | Press | SetTheme | SetLanguage | Refresh | ShowKeys} Request
 */

/**
 * @typedef {TextBlock | HeadingBlock | ListBlock | ButtonsBlock | SelectBlock | ShareBlock | StatsBlock | TableBlock | ChartBlock | CalendarBlock | BoardBlock | ReplayBlock} Block
 */

/**
 * @typedef {Welcome | Menu | Board | Standings | Dialog | Refused | Denied | Beat} Message
 */

export {};
