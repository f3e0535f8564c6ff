//! What a player has done: counts, best times, recent games and the games to go back to.

use binrace_game::records::{Board, DailyKind, Flags, GameResult, Player, PlayerId, ProfileRow};
use binrace_protocol::{BestTime, Game, Me, Profile};
use futures_util::TryFutureExt;

use super::history::Totals;
use super::players::{listed_as, shown_as};
use super::streak::streaks;
use super::{Site, SiteResult};
use crate::rooms::rating_history;

const RECENT_GAMES: usize = 20;

impl Site {
    pub async fn me(&self, player: Player) -> SiteResult<Me> {
        let all_time = [Board::solved(None)];
        let store = self.store();
        let (solved, totals, ratings) = tokio::try_join!(
            store.rows_on(&player.id, &all_time),
            self.summary::<Totals>(&player.id),
            rating_history(store, &player.id),
        )?;
        let streaks = streaks(&totals.of_daily(DailyKind::Classic).days, self.today());
        let me = Me::builder().id(player.id.to_string()).shown_as(shown_as(&player)).listed_as(listed_as(&player));
        let me = me.held(player.flags.contains(Flags::HELD)).name_fixed(player.flags.contains(Flags::NAME_FIXED));
        let me = me.name(player.name).bot(player.bot);
        let solved = solved.first().map_or(0, |row| row.value);
        let me = me.solved(solved).streak(streaks.current).best_streak(streaks.best);
        Ok(me.streak_to_save(streaks.to_save).streak_broken(streaks.broken).rating(ratings.rating()).build())
    }

    pub async fn profile(&self, player: &PlayerId) -> SiteResult<Profile> {
        let store = self.store();
        let fastest = async { store.rows_on(player, &self.summary::<Totals>(player).await?.fastest_boards).await };
        let (fastest, recent, (unfinished, mut clubs), ratings) = tokio::try_join!(
            fastest.err_into(),
            store.recent_results(player, RECENT_GAMES).err_into(),
            self.games_and_clubs(player),
            rating_history(store, player).err_into(),
        )?;
        let best_time = |row: &ProfileRow| {
            let (width, height) = row.board.all_time_fastest_size()?;
            Some(BestTime::builder().width(width).height(height).time_ms(row.value).build())
        };
        let mut best_times: Vec<_> = fastest.iter().filter_map(best_time).collect();
        best_times.sort_by_key(|best| (u16::from(best.width) * u16::from(best.height), best.width));

        self.name_hosts(&mut clubs).await?;
        let (leagues, rooms) = tokio::try_join!(self.leagues_of(player), self.recent_rooms(player))?;
        let profile = Profile::builder().best_times(best_times).recent(recent.iter().map(game).collect());
        let ratings = ratings.steps.iter().map(|step| step.after.value()).collect();
        Ok(profile.unfinished(unfinished).clubs(clubs).leagues(leagues).rooms(rooms).ratings(ratings).build())
    }
}

fn game(result: &GameResult) -> Game {
    Game::builder()
        .round_id(result.round_id.to_string())
        .finished_at(result.finished_at)
        .mode(result.mode.into())
        .width(result.width)
        .height(result.height)
        .difficulty(result.difficulty.into())
        .variant(result.variant.into())
        .time_ms(result.time_ms)
        .hints(result.hints)
        .mistakes(result.mistakes)
        .together(result.together)
        .date(result.daily.map(|mark| mark.puzzle.date.to_string()))
        .kind(result.daily.map(|mark| mark.puzzle.kind.into()))
        .build()
}
