//! Reading a page of a board.

use binrace_game::Reason;
use binrace_game::records::{Board, Daily, Flags, PlayerId, RoundId};
use binrace_game::rude_names::board_name;
use binrace_game::to_wire::stored_daily_kind;
use binrace_protocol::{BoardEntry, BoardPage, DailyKind, HeldRow};
use binrace_puzzle::{MAX_SIDE, MIN_SIDE};
use jiff::civil::Date;
use serde::Deserialize;

use super::daily::parse_date;
use super::players::player_name;
use super::{Site, SiteResult};
use crate::rooms::no_such_room;
use crate::store::{BoardRow, Page, PageRequest, Standing};

const DEFAULT_LIMIT: usize = 50;
const MOST_PER_PAGE: usize = 100;

#[derive(Default, Deserialize)]
pub struct BoardQuery {
    pub date: Option<String>,
    pub kind: Option<DailyKind>,
    pub size: Option<String>,
    pub id: Option<String>,
    pub room: Option<String>,
    pub limit: Option<usize>,
    pub offset: Option<u64>,
}

/// How many rows a list gives for the `limit` that was asked.
pub(super) fn page_size(limit: Option<usize>) -> usize {
    limit.unwrap_or(DEFAULT_LIMIT).min(MOST_PER_PAGE)
}

impl Site {
    pub async fn board_page(&self, name: &str, query: &BoardQuery, reader: Option<PlayerId>) -> SiteResult<BoardPage> {
        let board = self.board_named(name, query)?;
        let among = match &query.room {
            Some(code) => Some(self.people_of(code).await?),
            None => None,
        };
        let request = PageRequest { offset: query.offset.unwrap_or(0), limit: page_size(query.limit), reader, among };
        let mut page = self.store().page(&board, &request).await?;
        if name == "tournament" {
            self.share_ranks(&board, &request, &mut page).await?;
        }
        if let Some(code) = &query.room {
            self.name_as_in_room(code, &mut page).await?;
        }
        let rows: Vec<_> = page.rows.iter().chain(&page.reader).collect();
        let (links, held) = tokio::try_join!(
            self.replay_links(&board, &rows, request.reader.as_ref()),
            self.held_row(&board, &request, &page)
        )?;
        let mut entries: Vec<_> = rows.into_iter().zip(links).map(entry).collect();
        let you = entries.split_off(page.rows.len()).pop();
        Ok(BoardPage::builder().total(page.total).entries(entries).you(you).held(held).build())
    }

    /// The page that shows this board is the room's own, so it shows the names that the room does.
    async fn name_as_in_room(&self, code: &str, page: &mut Page) -> SiteResult<()> {
        let (code, _) = self.rooms.resolve(code).await?;
        let players = page.rows.iter().chain(&page.reader).map(|row| row.player.clone()).collect();
        let names = self.names_by_room(&code, players).await?;
        for row in page.rows.iter_mut().chain(&mut page.reader) {
            if let Some(name) = names.get(&row.player) {
                row.name.clone_from(name);
                row.flags = Flags::default();
            }
        }
        Ok(())
    }

    async fn held_row(&self, board: &Board, request: &PageRequest, page: &Page) -> SiteResult<Option<HeldRow>> {
        let Some(reader) = &request.reader else { return Ok(None) };
        let is_released = |held: &Standing| page.reader.as_ref().is_some_and(|row| row.value == held.value);
        let Some(held) = self.store().held_row(board, reader).await?.filter(|held| !is_released(held)) else {
            return Ok(None);
        };
        let finish = board.ranks_single_runs().then_some((held.player, held.reached_at));
        let result = self.store().results_at(finish.as_slice()).await?.pop().flatten();
        Ok(Some(HeldRow::builder().value(held.value).round_id(result.map(|it| it.round_id.to_string())).build()))
    }

    /// Gives equal values one rank, as a tournament's room does.
    async fn share_ranks(&self, board: &Board, request: &PageRequest, page: &mut Page) -> SiteResult<()> {
        for row in page.rows.first_mut().into_iter().chain(&mut page.reader) {
            row.rank = self.first_rank_with_value(board, request, row).await?;
        }
        for equals in page.rows.chunk_by_mut(|above, below| above.value == below.value) {
            let rank = equals[0].rank;
            equals.iter_mut().for_each(|row| row.rank = rank);
        }
        Ok(())
    }

    /// Most rows have no equal, so it looks at the row above first.
    async fn first_rank_with_value(&self, board: &Board, request: &PageRequest, row: &BoardRow) -> SiteResult<u64> {
        let (among, above) = (&request.among, row.rank - 1);
        if above == 0 || self.value_at(board, among, above - 1).await? != Some(row.value) {
            return Ok(row.rank);
        }
        Ok(self.count_below(board, among, above, row.value).await? + 1)
    }

    /// How many of the first `rows` of a board of times are below `value`. It is a binary search.
    pub(super) async fn count_below(
        &self,
        board: &Board,
        among: &Option<Vec<PlayerId>>,
        rows: u64,
        value: i64,
    ) -> SiteResult<u64> {
        let (mut least, mut most) = (0, rows);
        while least < most {
            let middle = least.midpoint(most);
            match self.value_at(board, among, middle).await? {
                Some(other) if other < value => least = middle + 1,
                _ => most = middle,
            }
        }
        Ok(least)
    }

    async fn value_at(&self, board: &Board, among: &Option<Vec<PlayerId>>, offset: u64) -> SiteResult<Option<i64>> {
        let one_row = PageRequest { offset, limit: 1, reader: None, among: among.clone() };
        Ok(self.store().page(board, &one_row).await?.rows.first().map(|row| row.value))
    }

    fn board_named(&self, name: &str, query: &BoardQuery) -> SiteResult<Board> {
        let day = || query.date.as_deref().map_or(Ok(self.today()), parse_date);
        let period = || -> SiteResult<Option<Date>> { (query.date.as_deref() != Some("all")).then(day).transpose() };
        let id = || query.id.as_deref().ok_or_else(|| Reason::BoardNeedsId { name: name.to_owned() });
        match name {
            "solved" => Ok(Board::solved(period()?)),
            "fastest" => {
                let (width, height) = query.size.as_deref().map_or(Ok((10, 10)), parse_size)?;
                Ok(Board::fastest(period()?, width, height))
            }
            "daily" => Ok(Board::daily(Daily { date: day()?, kind: stored_daily_kind(query.kind) })),
            "rating" => Ok(Board::rating()),
            "tournament" => Ok(Board::tournament(&id()?.into())),
            "challenge" => Ok(Board::challenge(&id()?.into())),
            _ => Err(Reason::NoSuchBoard { name: name.to_owned() }.into()),
        }
    }

    async fn people_of(&self, code: &str) -> SiteResult<Vec<PlayerId>> {
        let (code, _) = self.rooms.resolve(code).await?;
        self.rooms.people(&code).await?.ok_or_else(no_such_room)
    }
}

pub(super) fn parse_size(text: &str) -> SiteResult<(u8, u8)> {
    let side = |text: &str| text.parse().ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
    let (width, height) = text.split_once('x').unwrap_or((text, text));
    let bad_size = || Reason::BadSize { least: MIN_SIDE, most: MAX_SIDE, text: text.to_owned() }.into();
    side(width).zip(side(height)).ok_or_else(bad_size)
}

fn entry((row, round): (&BoardRow, Option<RoundId>)) -> BoardEntry {
    let player = player_name(&row.player, &board_name(&row.player, &row.name, row.flags));
    BoardEntry::builder()
        .rank(row.rank)
        .player(player)
        .value(row.value)
        .round_id(round.map(|id| id.to_string()))
        .build()
}
