// Fills in what the first release's `state` lacks. This page meets one during a rolling upgrade, and in the copy that an
// older page stored for offline play.

/** @param {Wire.State} state @returns {Wire.State} */
export function upgraded(state) {
  if (Object.values(state.offers ?? {}).includes(true)) return state;
  const { mode, challenge, terms, you, tournament } = state;
  const [race, oneAttempt] = [mode === "race", mode === "daily" || challenge !== null];
  const placings = state.players.flatMap(placing).sort((a, b) => a.rank - b.rank);
  const closedAt = state.starts_at ?? state.now;
  return {
    ...state,
    settings: { ...state.settings, ranked: true, names: "own", teams: 0 },
    offers: {
      shared: race || mode === "tournament",
      pause: mode === "solo" && !oneAttempt,
      one_attempt: oneAttempt,
      rematch: race,
      computers: race,
      head_starts: race,
      points: race,
      challenge: !oneAttempt && terms?.origin !== "carried_on",
      quick: false,
      teams: false,
    },
    costs: { check_ms: 10_000, mistake_ms: 10_000, hint_ms: 30_000, hints_on_fastest: 0, hints_on_solved: 3 },
    outcome: state.phase === "results" ? { closed_at: closedAt, entrants: placings.length, placings } : undefined,
    you: you && { ...you, stopped_ms: 0, placing: placings.find(({ player }) => player?.id === you.id) },
    tournament: tournament && {
      ...tournament,
      round_ids: [],
      plan: state.settings.rounds ?? [],
      standings: tournament.standings.map((standing) => ({ ...standing, solved_rounds: [] })),
    },
  };
}

/** @param {Wire.Seat} seat @returns {Wire.Placing[]} */
function placing({ id, name, rank, ...seat }) {
  if (rank === null) return [];
  return [{ ...seat, rank, player: { id, name }, seated: true, placed_ms: null, net_right: seat.filled, gained: 0 }];
}
