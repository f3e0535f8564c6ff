// Generated from protocol/src. Do not edit.

/**
 * Time is put down to the easiest technique that was available, unless a wrong digit stood on the grid.
 */
export type Activity = "pair" | "sandwich" | "count" | "sign" | "avoid_triple" | "unique_line" | "lookahead" | "wrong_digit" | "penalties";

/**
 * Sent to `PUT /api/me/anonymous`.
 */
export type Anonymity = { anonymous: boolean, };

/**
 * How far the caller is with a puzzle that allows one attempt. Also `GET /api/challenges/ID/attempt`.
 */
export type Attempt = {
/**
 * `waiting` until it is begun.
 */
status: Status,
/**
 * Null until it is begun.
 */
round_id: string | null,
/**
 * False for a daily that was given up and carried on, and for a challenge whose round the caller played.
 */
ranked: boolean, };

/**
 * What keeps someone out of a room.
 */
export type Barrier = "locked" | "removed" | "full" | "own_game" | "watch_code" | "no_spectators" | "quick_race";

/**
 * A player's fastest solve of one size.
 */
export type BestTime = { width: number, height: number, time_ms: number, };

/**
 * One player's row on a board.
 */
export type BoardEntry = { rank: number, player: PlayerName, value: number,
/**
 * Null unless the row is one run, and the caller may see its replay.
 */
round_id: string | null, };

/**
 * The `NAME` in `GET /api/boards/NAME`.
 */
export type BoardName = "solved" | "fastest" | "daily" | "tournament" | "challenge" | "rating";

/**
 * `GET /api/boards/NAME`
 */
export type BoardPage = { total: number, entries: Array<BoardEntry>,
/**
 * The caller's row, if they have one.
 */
you: BoardEntry | null,
/**
 * The caller's row that waits for review. It is in nobody's `entries`.
 */
held: HeldRow | null, };

/**
 * `GET /api/challenges/ID`, and the answer to `POST /api/replays/ROUND_ID/challenge`. It holds no grid.
 * Its ranking is `GET /api/boards/challenge?id=ID`.
 */
export type Challenge = { id: string, terms: Terms, ghosts: Array<Ghost>,
/**
 * The ids of the round's players who had a head start.
 */
head_starts: Array<string>, };

/**
 * It applies, field by field in this order, to the last `state` with the counts of each `progress` since. A seat is
 * known by its index in `players`.
 *
 * With `cells` it stands for a `grids`, with `filled` alone for a `progress`, and otherwise for a `state`.
 */
export type Changes = {
/**
 * New values, by paths such as `you/grid/3`.
 */
set?: Record<string, unknown>,
/**
 * The paths of fields that are gone.
 */
unset?: Array<string>,
/**
 * The new `players`: for each, the index of an earlier seat to copy, or a whole seat.
 */
order?: Array<number | Seat>,
/**
 * By a seat's field: an index, that seat's new value, the next index, and so on.
 */
seats?: Record<string, Array<unknown>>,
/**
 * An index, that seat's new `filled`, the next index, and so on.
 */
filled?: Array<number>,
/**
 * For each grid: its seat's index, then each changed cell's number, counted row by row from 0, and character.
 */
cells?: Array<Array<number | string>>, };

/**
 * What a client sends on a room's socket.
 */
export type ClientMessage = { "type": "join" } & Join | { "type": "ready", ready: boolean, } | { "type": "start" } | { "type": "end_round" } | { "type": "configure", settings: SentSettings, } | { "type": "kick", player: string, } | { "type": "readmit", player: string, } | { "type": "make_host", player: string, } | { "type": "add_computer", pace: Pace, } | { "type": "head_start", player: string, cells: number | null, } | { "type": "rename_seat", player: string, name: string | null, } | { "type": "choose_team", team: number | null,
/**
 * Host only: another player to choose for.
 */
player?: string, } | { "type": "deal_teams" } | { "type": "cursor", round_id: string, row: number, col: number, } | { "type": "point", round_id: string, row: number, col: number, } | { "type": "move", round_id: string, seq: number, row: number, col: number,
/**
 * 0, 1, or null to erase.
 */
value: number | null,
/**
 * When it was made, on the server's clock as the device knows it.
 */
at?: number, } | { "type": "check", round_id: string, seq: number, } | { "type": "hint", round_id: string, seq: number, } | { "type": "give_up", round_id: string, } | { "type": "leave" } | { "type": "pause" } | { "type": "resume" } | { "type": "ping",
/**
 * Comes back in `pong`.
 */
at: number, };

/**
 * The solver's remark on a racer.
 */
export type Commentary = { player: string, kind: CommentaryKind,
/**
 * The cell that is there to be seen, or the wrong one.
 */
cell: [number, number],
/**
 * What would free a player who is stuck.
 */
technique: Technique | null, text: string, };

/**
 * What a remark is about.
 */
export type CommentaryKind = "stuck" | "wrong_digit";

/**
 * `GET /api/me/results/ROUND_ID`: how the caller's round compares. A field is null where it does not apply.
 */
export type Comparison = {
/**
 * The caller's time with pauses, if it was a solve that counts.
 */
time_ms: number | null,
/**
 * Their best before it, on the same kind of puzzle.
 */
earlier_best_ms: number | null,
/**
 * The share of the others on the day's `fastest` or `daily` board who were slower. Null with fewer than four.
 */
faster_than_percent: number | null,
/**
 * The rating after a quick race, once the round has closed.
 */
rating: Rating | null, rating_change: number | null,
/**
 * It waits for review, and is on no board meanwhile.
 */
held: boolean,
/**
 * Its moves fell between those of another game, so it is on no time board.
 */
interleaved: boolean, };

/**
 * What Check and Hint add to a player's time, and how many hints each board allows.
 */
export type Costs = { check_ms: number,
/**
 * For each new mistake that a Check finds.
 */
mistake_ms: number, hint_ms: number, hints_on_fastest: number, hints_on_solved: number, };

/**
 * Sent to `POST /api/daily`.
 */
export type DailyChoice = { date?: string, kind?: DailyKind, };

/**
 * `GET /api/daily`: the caller's solved dailies, the earliest first.
 */
export type DailyHistory = { solved: Array<SolvedDaily>,
/**
 * How many are solved, also where `month` leaves some out of `solved`.
 */
total: number,
/**
 * The latest attempt at today's puzzle. Null once that puzzle is in `solved`.
 */
today: Attempt | null,
/**
 * This and the next three are as in `Me`, for the kind that was asked for.
 */
streak: number, best_streak: number, streak_to_save: number, streak_broken: boolean, };

/**
 * Which of a day's two puzzles.
 */
export type DailyKind = "classic" | "mini";

/**
 * Answers `POST /api/daily`.
 */
export type DailyRoom = { code: string, date: string, };

/**
 * How much a puzzle asks of its solver.
 */
export type Difficulty = "easy" | "medium" | "hard" | "expert";

/**
 * `GET /api/rooms/CODE/entrants?name=`
 */
export type EntrantList = {
/**
 * How many have `name` in their name.
 */
total: number,
/**
 * The first 100 of them, the longest seated first.
 */
entrants: Array<PlayerName>, };

/**
 * Why a request or a message was refused.
 */
export type ErrorCode = "bad_message" | "unsupported_protocol" | "unauthorized" | "no_such_room" | "room_full" | "room_locked" | "not_host" | "not_a_player" | "wrong_phase" | "out_of_bounds" | "given_cell" | "assists_off" | "bad_name" | "bad_settings" | "bad_puzzle" | "too_large" | "not_found" | "rate_limited" | "store_unavailable";

/**
 * The body of every failed HTTP request.
 */
export type Failure = { error: Refusal, };

/**
 * A solved puzzle.
 */
export type Game = { round_id: string, finished_at: number, mode: Mode, width: number, height: number, difficulty: Difficulty, variant: Variant, time_ms: number, hints: number, mistakes: number,
/**
 * It was solved on a team's grid.
 */
together: boolean,
/**
 * A daily's.
 */
date: string | null,
/**
 * Present with `date`.
 */
kind?: DailyKind, };

/**
 * A recorded run that a challenge is raced against.
 */
export type Ghost = { player: PlayerName, time_ms: number | null, };

/**
 * On how many days the caller was faster than another member, and on how many slower.
 */
export type HeadToHead = { player: PlayerName, wins: number, losses: number, };

/**
 * The row that the caller will have on a board once their runs are released.
 */
export type HeldRow = { value: number,
/**
 * Null unless the row is one run.
 */
round_id: string | null, };

/**
 * Answers `POST /api/players`, `POST /api/recover` and `POST /api/session`.
 */
export type Identity = { id: string, name: string, token: string,
/**
 * The name that others see, if this one was taken for rude.
 */
shown_as: string | null,
/**
 * The player's runs wait for review.
 */
held: boolean, };

/**
 * The first message on a socket.
 */
export type Join = { protocol: number, role: Role,
/**
 * A spectator needs one only to act as host, or to watch a daily.
 */
token?: string,
/**
 * Any text of up to 64 bytes that stays the same for this client's backlog.
 */
device?: string,
/**
 * An automatic reconnect, which does not take the seat from another device.
 */
resume?: boolean,
/**
 * Asks for `changes` in place of most `state`, `progress` and `grids` messages.
 */
changes?: boolean, };

/**
 * `GET /api/leagues/CODE`, for its members.
 */
export type League = {
/**
 * The present one, which may be newer than the one that was asked for.
 */
code: string, name: string, kind: DailyKind,
/**
 * A member's id.
 */
owner: string, members: Array<PlayerName>,
/**
 * Today.
 */
date: string, today: Array<LeagueTime>, yesterday: Array<LeagueTime>,
/**
 * This week's Monday.
 */
week_starts: string,
/**
 * Those who have played this week.
 */
week: Array<LeaguePoints>,
/**
 * The latest first.
 */
winners: Array<LeagueWinners>,
/**
 * The caller's, over the last 28 days, against each member who played on the same day as they did.
 */
head_to_head: Array<HeadToHead>, };

/**
 * Sent to `PATCH /api/leagues/CODE` by its owner.
 */
export type LeagueChange = { name?: string,
/**
 * The id of the member who takes the league over.
 */
owner?: string, };

/**
 * `GET /api/leagues`: the caller's.
 */
export type LeagueList = { leagues: Array<LeagueSummary>, };

/**
 * A member's week.
 */
export type LeaguePoints = { rank: number, player: PlayerName,
/**
 * The sum of their best six days.
 */
value: number,
/**
 * The points of each day from Monday to today. A day without a time has 0.
 */
days: Array<number>, };

/**
 * What a league's link tells anyone who has it. Also `GET /api/leagues/CODE/invite`.
 */
export type LeagueSummary = { code: string, name: string, kind: DailyKind, member_count: number, };

/**
 * A member's time on one day.
 */
export type LeagueTime = { rank: number, player: PlayerName, value: number,
/**
 * For its replay. Null until the caller has solved that puzzle.
 */
round_id: string | null, };

/**
 * Who won a past week. Several may share it.
 */
export type LeagueWinners = { week_starts: string, players: Array<PlayerName>, points: number, };

/**
 * `GET /api/me`, and the answer to `PATCH /api/me`.
 */
export type Me = { id: string, name: string, bot: boolean, solved: number, streak: number, best_streak: number,
/**
 * The length of the streak that ended the day before yesterday, while yesterday's daily can still save it. Else 0.
 */
streak_to_save: number,
/**
 * `streak` is that streak, so it lasts only if yesterday's daily is solved today.
 */
streak_broken: boolean,
/**
 * Null before the first rated race.
 */
rating: Rating | null,
/**
 * The name that others see, if `name` was taken for rude.
 */
shown_as: string | null,
/**
 * The generated name that boards show, if the player has chosen that.
 */
listed_as: string | null,
/**
 * The operator chose `name`, and the player cannot change it.
 */
name_fixed: boolean,
/**
 * The player's runs wait for review, and are on no board meanwhile.
 */
held: boolean, };

/**
 * A wrong digit, and what it cost.
 */
export type Mistake = { elapsed_ms: number, cell: [number, number], value: number,
/**
 * The player's grid with the wrong digit in it.
 */
grid: Array<string>,
/**
 * The time until the grid was free of wrong digits again, or until the player's round ended.
 */
cost_ms: number,
/**
 * The wrong digits that followed it in that time.
 */
further_wrong: number, mended: boolean, };

/**
 * The kind of room.
 */
export type Mode = "race" | "solo" | "daily" | "tournament";

/**
 * Which names a room shows.
 */
export type Names = "own" | "generated";

/**
 * Sent to `POST /api/leagues`.
 */
export type NewLeague = { name: string, kind?: DailyKind, };

/**
 * Sent to `POST /api/reports`.
 */
export type NewReport = { player: string, reason: ReportReason, round_id?: string,
/**
 * For the operator: up to 500 characters.
 */
note?: string, };

/**
 * Sent to `POST /api/rooms`.
 */
export type NewRoom = { mode?: Mode, settings?: SentSettings, };

/**
 * A puzzle that waits for the next round, without its grid.
 */
export type NextPuzzle = { origin: Origin, width: number, height: number, difficulty: Difficulty, };

/**
 * What a kind of room has, so that a client needs no rules of its own for each mode.
 */
export type Offers = {
/**
 * Others can take a seat: it has an invite link, `leave` gives the seat up, and the host manages seats.
 */
shared: boolean,
/**
 * The clock stops at `pause`, and while the player is away.
 */
pause: boolean,
/**
 * There is no round after this one.
 */
one_attempt: boolean,
/**
 * The next round starts when everyone is `ready`.
 */
rematch: boolean,
/**
 * The host can add computer racers.
 */
computers: boolean,
/**
 * The host can give head starts.
 */
head_starts: boolean,
/**
 * The host can put players on one grid, or in teams.
 */
teams: boolean,
/**
 * Points add up from round to round.
 */
points: boolean,
/**
 * The current round can be made a challenge once it has closed.
 */
challenge: boolean,
/**
 * It is a quick race: it starts by itself, has no host, and moves its players' ratings.
 */
quick: boolean, };

/**
 * Where a round's puzzle came from.
 */
export type Origin = "generated" | "pasted" | "daily" | "challenge" | "carried_on" | "reused";

/**
 * How a tournament ended.
 */
export type Outcome = "held" | "not_held";

/**
 * The caller's own room. Answers `POST /api/challenges/ID` and `POST /api/replays/ROUND_ID/carry-on`.
 */
export type OwnRoom = { code: string, };

/**
 * How quickly a computer racer solves.
 */
export type Pace = "gentle" | "steady" | "swift";

/**
 * A closed round, which has a replay.
 */
export type PastRound = { round_id: string,
/**
 * Each of a club's tournaments counts from 1 again.
 */
round: number, starts_at: number, terms: Terms,
/**
 * Those of its replay, by rank.
 */
players: Array<RoundPlayer>, };

/**
 * Where a room is in its round.
 */
export type Phase = "lobby" | "countdown" | "racing" | "results";

/**
 * One player's row in a round's outcome.
 */
export type Placing = {
/**
 * Equal results share a rank, and the next is skipped: 1, 1, 3.
 */
rank: number,
/**
 * Null for a player who has since been erased.
 */
player: PlayerName | null, kind: SeatKind,
/**
 * False once they have left or been removed.
 */
seated: boolean, status: Status,
/**
 * With penalties. Null unless they finished.
 */
time_ms: number | null,
/**
 * The time that decided their place, where they finished while the server was down. Otherwise null.
 */
placed_ms: number | null,
/**
 * Right cells less wrong ones, which orders those who did not finish.
 */
net_right: number, filled: number, head_start: number,
/**
 * The points that this round earned.
 */
gained: number,
/**
 * Their running score in the room.
 */
points: number,
/**
 * Teammates share a rank, and each team takes one place.
 */
team: number | null,
/**
 * In a team: how many of its grid's digits are theirs.
 */
own_cells?: number, };

/**
 * The clock of someone who plays alone, for their spectators.
 */
export type PlayerClock = {
/**
 * At `now`: less pauses, plus penalties.
 */
clock_ms: number,
/**
 * False while the player has paused or is away from a game that waits, and once their run has ended.
 */
running: boolean, };

/**
 * A player, as others know them.
 */
export type PlayerName = { id: string, name: string,
/**
 * Two names with the same skeleton look alike. It is left out for a name in ASCII.
 */
skeleton?: string, };

/**
 * `GET /api/me/profile`
 */
export type Profile = {
/**
 * From the all-time `fastest` boards, the smallest size first.
 */
best_times: Array<BestTime>,
/**
 * The latest first.
 */
recent: Array<Game>,
/**
 * Games alone that were left in mid-puzzle: the latest first, and untouched solo games last.
 */
unfinished: Array<Unfinished>,
/**
 * The tournament rooms that the player made.
 */
clubs: Array<RoomSummary>,
/**
 * The rating after each of the last 100 quick races, the earliest first.
 */
ratings: Array<number>, leagues: Array<LeagueSummary>,
/**
 * The races and clubs that the player lately made or joined, and may still enter. The latest first.
 */
rooms: Array<RoomSummary>, };

/**
 * Givens and rules that have exactly one solution.
 */
export type Puzzle = {
/**
 * The givens, a string for each row: `0`, `1`, or `.` for an empty cell.
 */
grid: Array<string>, unique_lines: boolean, signs: Array<Sign>, };

/**
 * Sent to `POST /api/quick`.
 */
export type QuickChoice = {
/**
 * 6 (default), 8 or 10.
 */
width?: number, };

/**
 * What a player's quick races say of their speed.
 */
export type Rating = { value: number,
/**
 * It rests on too few races to be on the `rating` board.
 */
provisional: boolean, races: number, };

/**
 * The name of a sentence, with its facts beside it. For a key that you do not know, show the English sentence.
 */
export type Reason = { key: string } & Record<string, any>;

/**
 * Answers `POST /api/me/recovery`, which revokes the one before. Sent to `POST /api/recover`.
 */
export type Recovery = { secret: string, };

/**
 * An error code, with its cause in words.
 */
export type Refusal = { code: ErrorCode,
/**
 * A sentence that names the cause, fit to show to a person.
 */
message: string, reason: Reason | null, };

/**
 * Sent to `PATCH /api/me`.
 */
export type Rename = { name: string, };

/**
 * How often a tournament comes round.
 */
export type Repeat = "never" | "daily" | "weekly";

/**
 * `GET /api/replays/ROUND_ID`
 */
export type Replay = { round_id: string, mode: Mode, terms: Terms,
/**
 * It can be made a challenge.
 */
makes_challenge: boolean, starts_at: number,
/**
 * The length of the timeline.
 */
duration_ms: number, puzzle: Puzzle, solution: Array<string>,
/**
 * By rank.
 */
players: Array<ReplayPlayer>,
/**
 * By `elapsed_ms`, which leaves out pauses.
 */
moves: Array<ReplayMove>, };

/**
 * One change to a cell.
 */
export type ReplayMove = {
/**
 * Its author. Empty for a teammate who was kicked or has been erased.
 */
player: string, elapsed_ms: number, row: number, col: number, value: number | null,
/**
 * A hint made it.
 */
hint: boolean,
/**
 * The team on whose grid it was made.
 */
team?: number, };

/**
 * How one seat's round went.
 */
export type ReplayPlayer = { id: string, name: string,
/**
 * Two names with the same skeleton look alike. It is left out for a name in ASCII.
 */
skeleton?: string, kind: SeatKind, status: Status, rank: number, time_ms: number | null,
/**
 * The time that decided their place, where they finished while the server was down. Otherwise null.
 */
placed_ms: number | null, hints: number, mistakes: number,
/**
 * The grid before their first move, with any head start.
 */
start: Array<string>,
/**
 * Teammates share one grid.
 */
team: number | null, };

/**
 * What a player is reported for.
 */
export type ReportReason = "name" | "cheating";

/**
 * `GET /api/replays/ROUND_ID/reviews/PLAYER`
 */
export type Review = { player: PlayerName,
/**
 * Where the time went, the largest share first. With `late_ms` and `offline_ms`, they add up to the player's time.
 */
spent: Array<Spent>,
/**
 * The longest first, three at most.
 */
stalls: Array<Stall>, first_mistake: Mistake | null,
/**
 * The round's time that had passed when a latecomer joined.
 */
late_ms: number,
/**
 * The time without a connection in which the player is not known to have been playing.
 */
offline_ms: number, };

/**
 * What a socket joins as.
 */
export type Role = "player" | "spectator";

/**
 * Answers `POST /api/rooms`.
 */
export type RoomCodes = { code: string, watch_code: string, };

/**
 * `GET /api/rooms`
 */
export type RoomList = { rooms: Array<RoomSummary>, };

/**
 * Also `GET /api/rooms/CODE`, which takes no seat.
 */
export type RoomSummary = {
/**
 * The code that was asked for, which may be a watch code.
 */
code: string,
/**
 * The most that this code admits.
 */
role: Role, mode: Mode, phase: Phase, settings: Settings, entrants: number,
/**
 * The players who are there now.
 */
connected: number, host: PlayerName | null,
/**
 * The room's owner has no seat, and was last there as a spectator.
 */
host_watches: boolean,
/**
 * What the current round is, or was, played under.
 */
terms: Terms | null,
/**
 * Why the caller's `join` as a player would be refused. Without a token, the caller is a stranger.
 */
cannot_play: Barrier | null,
/**
 * The same for a spectator.
 */
cannot_watch: Barrier | null, };

/**
 * One of a tournament's rounds, as the host asks for it.
 */
export type RoundChoice = { width: number, height?: number, difficulty?: Difficulty, variant?: Variant,
/**
 * 600 unless given.
 */
time_limit_s?: number, };

/**
 * `GET /api/rooms/CODE/rounds`
 */
export type RoundList = {
/**
 * The latest first.
 */
rounds: Array<PastRound>, };

/**
 * How a closed round ended. Whoever leaves afterwards keeps their row.
 */
export type RoundOutcome = { closed_at: number,
/**
 * How many played in it.
 */
entrants: number,
/**
 * By rank. In a tournament of more than 32: the first ten, and the reader's is `you.placing`.
 */
placings: Array<Placing>, };

/**
 * One of a tournament's rounds, as the server shows it.
 */
export type RoundPlan = { width: number, height: number, difficulty: Difficulty, variant: Variant, time_limit_s: number, };

/**
 * One player's place in a closed round.
 */
export type RoundPlayer = { id: string, name: string, kind: SeatKind, status: Status, rank: number, time_ms: number | null, };

/**
 * A rule of the puzzle.
 */
export type Rule = "triple" | "balance" | "duplicate" | "sign";

/**
 * What everyone sees of a player.
 */
export type Seat = { id: string, name: string,
/**
 * Two names with the same skeleton look alike. It is left out for a name in ASCII.
 */
skeleton?: string, kind: SeatKind,
/**
 * A computer racer's.
 */
pace: Pace | null, connected: boolean, ready: boolean, status: Status,
/**
 * The filled cells that are neither givens nor in a violation.
 */
filled: number,
/**
 * Set on finishing, with penalties.
 */
time_ms: number | null,
/**
 * The place in this round. Set in `results`.
 */
rank: number | null, points: number,
/**
 * The cells that this seat began the current round with.
 */
head_start: number,
/**
 * What the host has set for later rounds.
 */
head_start_by_hand: number | null,
/**
 * From 1: in an open round the one that they play in, and otherwise the one for the next. Null for none yet.
 */
team: number | null,
/**
 * The host has chosen `name`.
 */
renamed?: boolean, };

/**
 * Who plays a seat.
 */
export type SeatKind = "person" | "bot" | "computer" | "ghost";

/**
 * Settings as they were sent. They are read in a second step, so that a fault in them is `bad_settings`.
 */
export type SentSettings = SettingsChange;

/**
 * What the server sends on a room's socket.
 */
export type ServerMessage = { "type": "state" } & State | { "type": "changes" } & Changes | { "type": "moved", seq: number,
/**
 * Every rule now broken on the grid.
 */
violations: Array<Violation>, } | { "type": "checked", seq: number, wrong: Array<[number, number]>,
/**
 * The total for this round.
 */
mistakes: number, } | { "type": "hinted", seq: number, violations: Array<Violation>, row: number, col: number, value: number, technique: Technique,
/**
 * The cells that force it.
 */
because: Array<[number, number]>, text: string, reason: Reason | null, } | { "type": "team_moved", player: string, row: number, col: number, value: number | null, } | { "type": "team_cursor", player: string, row: number, col: number, } | { "type": "team_pointed", player: string, row: number, col: number, } | { "type": "progress", filled: { [key in string]: number }, } | { "type": "grids", grids: { [key in string]: Array<string> }, } | { "type": "finished", player: string, time_ms: number, } | { "type": "saved", round_id: string, } | { "type": "watching", count: number, } | { "type": "place", place: number, } | { "type": "commentary" } & Commentary | { "type": "commentary_ended", player: string, } | { "type": "error", code: ErrorCode, message: string, reason: Reason | null,
/**
 * That of the refused message, if it had one.
 */
seq: number | null, } | { "type": "pong", at: number, now: number, };

/**
 * A room's settings, as the server shows them.
 */
export type Settings = { width: number, height: number, difficulty: Difficulty, variant: Variant,
/**
 * A drill's hardest step.
 */
technique?: Technique, assists: boolean, spectators: Spectators, public: boolean, locked: boolean, handicap: boolean, countdown_s: number, finish_window_s: number,
/**
 * Null where there is no limit.
 */
time_limit_s: number | null,
/**
 * With false, the room's results reach no public board.
 */
ranked: boolean, names: Names,
/**
 * 0: everyone alone. 1: all on one grid. 2 to 8: that many teams, each on one grid.
 */
teams: number, title: string | null,
/**
 * How long what spectators see is delayed.
 */
delay_s: number, rounds?: Array<RoundPlan>,
/**
 * When the next tournament starts by itself. Without it, the host starts it.
 */
starts_at?: number, repeat?: Repeat,
/**
 * A repeat keeps its time of day in this zone.
 */
timezone?: string, break_s?: number, format?: TournamentFormat, };

/**
 * The settings to change. An unknown one is refused by name.
 */
export type SettingsChange = {
/**
 * 4 to 40. It sets `height` too, unless that is given.
 */
width?: number, height?: number, difficulty?: Difficulty, variant?: Variant,
/**
 * Makes drills: puzzles whose hardest step is this, at least three times. Null, or a new difficulty, ends that.
 */
technique?: Technique | null,
/**
 * Text in any form that `binrace solve` reads, to play in the next round. Null takes it back.
 */
puzzle?: string | null, assists?: boolean, spectators?: Spectators, public?: boolean, locked?: boolean, handicap?: boolean,
/**
 * 0 to 60.
 */
countdown_s?: number,
/**
 * 1 to 86,400.
 */
finish_window_s?: number,
/**
 * 1 to 86,400.
 */
time_limit_s?: number,
/**
 * A tournament's rounds: 1 to 10.
 */
rounds?: Array<RoundChoice>,
/**
 * When a tournament starts, within a year. Null leaves the start to the host.
 */
starts_at?: number | null, repeat?: Repeat,
/**
 * An IANA name such as `Europe/Brussels`.
 */
timezone?: string,
/**
 * The pause between a tournament's rounds: 0 to 3,600.
 */
break_s?: number, format?: TournamentFormat, ranked?: boolean, names?: Names,
/**
 * 0 to 8, in a race.
 */
teams?: number,
/**
 * Up to 60 characters. Null or an empty text removes it.
 */
title?: string | null,
/**
 * 0 to 3,600.
 */
delay_s?: number, };

/**
 * Says whether two neighbours hold the same digit.
 */
export type Sign = { cells: [[number, number], [number, number]], sign: SignKind, };

/**
 * What a sign says.
 */
export type SignKind = "=" | "x";

/**
 * Sent to `POST /api/players`.
 */
export type SignUp = { name: string, bot?: boolean, };

/**
 * `GET /api/site`
 */
export type SiteInfo = { now: number,
/**
 * What links to share begin with. It ends in `/`.
 */
base_url: string,
/**
 * Links work on this machine only: the server wants `--lan` or `--public-url`.
 */
local_only: boolean, timezone: string, today: string, day_ends_at: number,
/**
 * A solve that took less than this for each empty cell stays off the boards.
 */
min_cell_ms: number,
/**
 * How long a replay, or a room that nobody uses, is kept.
 */
retention_ms: number,
/**
 * How long an unused room is kept. Absent from servers that keep it as long as a replay.
 */
room_retention_ms?: number,
/**
 * How to reach the operator, in their words.
 */
contact: string | null, };

/**
 * One day's puzzle that the caller solved.
 */
export type SolvedDaily = { date: string, time_ms: number,
/**
 * It is on that day's board.
 */
ranked: boolean, keeps_streak: boolean, finished_at: number, };

/**
 * What spectators see during a round.
 */
export type Spectators = "cells" | "digits" | "none";

/**
 * The time and moves that went to one activity.
 */
export type Spent = { on: Activity, duration_ms: number, moves: number, };

/**
 * A long wait before a move.
 */
export type Stall = {
/**
 * When it began.
 */
elapsed_ms: number, duration_ms: number,
/**
 * The player's grid meanwhile.
 */
grid: Array<string>,
/**
 * The move that was there to see.
 */
step: Step, };

/**
 * One entrant's row in a tournament's standings.
 */
export type Standing = {
/**
 * Equal totals share a rank.
 */
rank: number, player: PlayerName,
/**
 * The sum of `times_ms`.
 */
value: number,
/**
 * What each closed round counted.
 */
times_ms: Array<number>,
/**
 * The number of rounds solved.
 */
solved: number,
/**
 * Which of `times_ms` are solves. The others are penalties, of one to two time limits.
 */
solved_rounds: Array<boolean>,
/**
 * A bot, or a solve too fast to believe: it comes after all the others, and is not on the tournament's board.
 */
unranked: boolean,
/**
 * In a knockout: the round that they went out in, won, or are still in.
 */
reached?: number,
/**
 * They are knocked out.
 */
out: boolean, };

/**
 * The whole view of a room, for one reader.
 */
export type State = { now: number, mode: Mode, phase: Phase,
/**
 * From 1, and 0 in the lobby.
 */
round: number, round_id: string | null,
/**
 * What the next round will be played under.
 */
settings: Settings,
/**
 * What the current round is, or was, played under.
 */
terms: Terms | null,
/**
 * The puzzle that waits for the next round, when it is not a fresh one.
 */
next_puzzle: NextPuzzle | null, host: string | null, starts_at: number | null, ends_at: number | null,
/**
 * Null before `racing`.
 */
puzzle: Puzzle | null,
/**
 * The number of seats. A tournament that has begun leaves out the members who have not come to it.
 */
entrants: number,
/**
 * What this kind of room has.
 */
offers: Offers,
/**
 * What Check and Hint cost. Absent where the round and the settings allow neither.
 */
costs?: Costs,
/**
 * Present while the round is open only for players who have lost their connection.
 */
waiting?: Waiting,
/**
 * Present in `results`.
 */
outcome?: RoundOutcome,
/**
 * The number of spectators.
 */
watching: number,
/**
 * In the order of seating. In a tournament: by place, and of more than 32 only the leaders and the reader.
 */
players: Array<Seat>,
/**
 * Null for a spectator.
 */
you: You | null,
/**
 * For the host only.
 */
code?: string,
/**
 * For the host only.
 */
watch_code?: string,
/**
 * For the host only: the last 50 players who were kicked, whom `readmit` lets back in.
 */
removed?: Array<PlayerName>,
/**
 * For the host only, where `players` has just the leaders: the first 1,000 entrants, in the order of seating.
 */
roster?: Array<Seat>,
/**
 * The day whose puzzle a daily room holds, as `YYYY-MM-DD`.
 */
date: string | null,
/**
 * Present with `date`.
 */
kind?: DailyKind,
/**
 * The challenge that this room takes. Its mode is `solo`, with ghosts and no pause.
 */
challenge: string | null, tournament: TournamentState | null,
/**
 * The player's clock in a solo game or a daily, for those who watch. Absent before `racing`, and in other modes.
 */
player_clock?: PlayerClock,
/**
 * The reader sees the room as it was this long ago. The round's instants are that much later, to fit.
 */
delay_ms?: number, };

/**
 * `GET /api/me/stats?size=6`: the caller's solves of that size's usual puzzle. Times include pauses.
 */
export type Stats = { solves: number, best_ms: number | null,
/**
 * Of the latest five, without their best and worst. Null until there are five.
 */
average_of_5_ms: number | null, average_of_12_ms: number | null,
/**
 * The latest 100, the earliest first.
 */
times: Array<Time>,
/**
 * Over the latest 12 that have a replay, the slowest for each move first.
 */
techniques: Array<Spent>, };

/**
 * How far one seat is with the round.
 */
export type Status = "waiting" | "racing" | "finished" | "gave_up" | "timed_out";

/**
 * One deduction.
 */
export type Step = { row: number, col: number, value: number, technique: Technique,
/**
 * The cells that force it.
 */
because: Array<[number, number]>, text: string, reason: Reason | null, };

/**
 * A way to deduce a cell, easiest first.
 */
export type Technique = "pair" | "sandwich" | "count" | "sign" | "avoid_triple" | "unique_line" | "lookahead";

/**
 * The settings that a round began with. Only `spectators` can change, to show less.
 */
export type Terms = { origin: Origin, width: number, height: number, difficulty: Difficulty, variant: Variant,
/**
 * A drill's hardest step.
 */
technique?: Technique, assists: boolean, spectators: Spectators, ranked: boolean, names: Names, teams: number, };

/**
 * One solve.
 */
export type Time = { round_id: string, finished_at: number, time_ms: number, };

/**
 * Also `GET /api/tournaments/ID`. Its standings are `GET /api/boards/tournament?id=ID`.
 */
export type Tournament = { id: string, series: string,
/**
 * Null for a club's, whose link only its members have.
 */
code: string | null, starts_at: number, phase: Phase, entrants: number,
/**
 * Null until it has ended.
 */
outcome: Outcome | null, rounds: Array<RoundPlan>,
/**
 * Of the closed rounds, for their replays.
 */
round_ids: Array<string>,
/**
 * It ended before its last round, since the server was down for the rest of it.
 */
cut_short: boolean, title?: string, format: TournamentFormat,
/**
 * In a knockout: how many of those on its board have reached each round. A value on that board is a place.
 */
fields: Array<number>, };

/**
 * How a tournament is decided.
 */
export type TournamentFormat = "total_time" | "knockout";

/**
 * `GET /api/tournaments`, and `GET /api/tournaments/past?series=&before=&limit=`, which lists the latest first.
 */
export type TournamentList = { tournaments: Array<Tournament>, };

/**
 * A tournament's part of `state`.
 */
export type TournamentState = {
/**
 * Of the tournament in play or just ended, or else the one that is due. Null until it has a start time.
 */
id: string | null, series: string,
/**
 * As it was when the tournament began.
 */
title?: string, format: TournamentFormat,
/**
 * In a knockout: how many stayed after the last closed round.
 */
stayed?: number,
/**
 * The number of rounds. In a knockout, as many as those who are in it need.
 */
rounds: number,
/**
 * When the next round starts: after a break, or the first round of the next tournament.
 */
next_starts_at: number | null,
/**
 * The last round has closed, and `standings` are the podium.
 */
over: boolean,
/**
 * The server was down throughout the tournament that was last due.
 */
not_held: boolean,
/**
 * When that one was due.
 */
not_held_at: number | null,
/**
 * It ended before its last round, since the server was down for the rest of it.
 */
cut_short: boolean,
/**
 * The start of the tournament that `standings` belong to. Null before the first.
 */
starts_at: number | null,
/**
 * Its closed rounds.
 */
round_ids: Array<string>,
/**
 * Its rounds as they were set when it began, which `settings.rounds` no longer changes.
 */
plan: Array<RoundPlan>,
/**
 * Over the closed rounds. Of more than 32, only the leaders and the reader.
 */
standings: Array<Standing>, };

/**
 * A solo game or a daily that waits in its room.
 */
export type Unfinished = { code: string, mode: Mode, width: number, height: number, filled: number,
/**
 * The cells that are not givens.
 */
empty: number,
/**
 * A daily's.
 */
date: string | null,
/**
 * Present with `date`.
 */
kind?: DailyKind,
/**
 * When the player was last in its room.
 */
played_at: number, };

/**
 * Which rules a puzzle is played by.
 */
export type Variant = "classic" | "repeats" | "signs";

/**
 * One broken rule, and the cells that break it.
 */
export type Violation = { rule: Rule, cells: Array<[number, number]>, };

/**
 * The disconnected players for whom a round stays open after everyone else is done.
 */
export type Waiting = {
/**
 * When the round closes unless one of them is back.
 */
until: number, count: number,
/**
 * Ten of them at most.
 */
players: Array<PlayerName>, };

/**
 * Answers `POST /api/worksheet`.
 */
export type Worksheet = { puzzles: Array<WorksheetPuzzle>, };

/**
 * Sent to `POST /api/worksheet`.
 */
export type WorksheetChoice = {
/**
 * 1 to 36, and 6 by default.
 */
count?: number,
/**
 * Its `width`, `height`, `difficulty`, `variant` and `technique` are used.
 */
settings?: SentSettings, };

/**
 * A puzzle that is played nowhere on the site.
 */
export type WorksheetPuzzle = { puzzle: Puzzle, difficulty: Difficulty, solution: Array<string>, puzzle_svg: string, solution_svg: string, };

/**
 * What only the seat's own player sees.
 */
export type You = { id: string,
/**
 * The highest `seq` taken in this round.
 */
seq: number,
/**
 * The `device` of the last move.
 */
device: string | null,
/**
 * Givens, head start and moves. Empty while the reader has no grid to see.
 */
grid: Array<string>,
/**
 * Filled from the start, and as fixed as givens.
 */
head_start: Array<[number, number]>, violations: Array<Violation>,
/**
 * The cells that a Check found wrong and that have not changed since.
 */
wrong: Array<[number, number]>, mistakes: number, checks: number, hints: number, paused: boolean,
/**
 * The reader's clock at `now`: less pauses, plus penalties. It runs on while they race and are not paused.
 */
clock_ms: number,
/**
 * The boards that this run counts for as it stands. Before a round, those that it would.
 */
boards: Array<BoardName>, saved: boolean,
/**
 * In a tournament: the reader's place among all entrants, in the order of `players`.
 */
place: number | null,
/**
 * The pauses and absences that `clock_ms` and `time_ms` leave out. The `fastest` board counts them in.
 */
stopped_ms: number,
/**
 * The reader's row in `outcome`.
 */
placing?: Placing,
/**
 * In a team: the cells of `grid` that hold each teammate's digits.
 */
filled_by?: { [key in string]: Array<[number, number]> }, };
