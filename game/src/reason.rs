//! Why something is refused: a key with its facts. This is the one place that makes English sentences of them.
//!
//! The client's languages have a sentence for each key under `people`. Those under `programs` are met only by a program
//! that breaks the protocol. A fact named `cause` is English that the engine or a parser made.

use binrace_protocol::{self as wire, ErrorCode, Refusal};
use binrace_puzzle::{Cell, Difficulty, ReadErrorKind, Rule, Technique, Variant};
use jiff::civil::Date;

use crate::records::{DailyKind, PlayerId};

macro_rules! reasons {
    ($($audience:ident {
        $($code:ident { $($key:ident $({ $($fact:ident: $kind:ty),+ })? => $english:literal,)+ })+
    })+) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(tag = "key", rename_all = "snake_case")]
        pub enum Reason {
            $($($($key $({ $($fact: $kind),+ })?,)+)+)+
        }

        impl From<Reason> for Refusal {
            #[allow(unused_variables, reason = "an English sentence need not use every fact")]
            fn from(reason: Reason) -> Self {
                let facts = wire::Reason::of(&reason);
                let (code, message) = match reason {
                    $($($(Reason::$key $({ $($fact),+ })? => (ErrorCode::$code, format!($english)),)+)+)+
                };
                Refusal::builder().code(code).message(message).reason(facts).build()
            }
        }
    };
}

reasons! {
    people {
        Unauthorized {
            TokenNeeded => "a player needs a token to join",
            DailyUnsolved => "solve this day's puzzle before you watch it being played",
            NotSignedIn => "you are not signed in: this needs the header `Authorization: Bearer TOKEN`",
            NotAMember => "this league is private: join it to see its tables",
            RemovedFromLeague => "the owner has removed you from this league, and only a new link lets you back in",
            NotLeagueOwner => "only the league's owner can do that",
            UnknownToken => "this token belongs to no player",
            UnknownRecovery => "this recovery link is incomplete, or a newer one replaced it",
            ReplayUnsolved { kind: DailyKind, date: Date } => "solve the {kind} of {date} to see it replayed",
            RoundsPrivate => "only a room's host and its players can see its rounds",
            ReplayOfQuickRace => "a quick race is replayed only to those who raced in it",
        }
        RoomLocked {
            Removed => "the host has removed you from this room",
            OwnGame => "this is somebody else's own game",
            Locked => "the host has locked this room",
            QuickRace => "a quick race admits only those who were matched in it, until they leave",
            NoSpectators => "this room lets no spectators in",
        }
        RoomFull {
            SeatsFull { most: usize } => "all {most} seats of this room are taken",
            SpectatorsFull { most: usize } => "{most} are watching this room already",
            LeagueFull { most: usize } => "this league is full: it takes {most} members",
            TooManyLeagues { most: usize } => "you are in {most} leagues, which is the most: leave one first",
            ComputersFull { most: usize } => "a room takes {most} computer racers at most",
        }
        NotAPlayer {
            WatchCode => "a watch link admits spectators only",
            Spectator => "a spectator cannot play",
        }
        NotHost {
            NotHost => "only the host can do that",
        }
        NotFound {
            NoSuchPlayer => "there is no such player, or no longer",
            NoSuchSeat { player: PlayerId } => "no player with the id `{player}` has a seat here",
            NotRemoved { player: PlayerId } => "no player with the id `{player}` has been removed from this room",
            DamagedLink => "this link is damaged: copy it again",
            OldBuild => "this version of the site is no longer kept: reload the page",
            NoSuchLeague => "no league has this link: check it, or ask a member for the new one",
            NoSuchMember => "that player is not a member of this league",
            NoSuchChallenge => "there is no such challenge: check the link, or it has expired",
            NoSuchTournament => "there is no such tournament: check the link",
            NoSuchReplay => "there is no such replay: its round is still open, or it is too old to be kept",
            NoSuchDaily { date: Date, first: Date, today: Date } =>
                "there is no daily for {date}: they run from {first} to today, {today}",
            DailyTooOld { kind: DailyKind, date: Date } =>
                "you have solved the {kind} of {date}, and that game is too old to be shown",
            NoCalendar => "this room holds no tournament, and so has no calendar",
            NotInRound => "that player was not in this round, or has been erased",
            DidNotPlay => "you did not play in this round",
        }
        WrongPhase {
            RoundUnderWay => "a round is under way",
            InBreak => "the next round starts by itself after the break",
            OneAttempt => "this puzzle allows one attempt",
            NobodyForPaste => "nobody has a seat yet, and the pasted puzzle is played only once",
            NoRound => "no round has started",
            NotRacing => "no round is being raced",
            OtherRound => "that is not the current round",
            Countdown => "the countdown is still running",
            NotInKnockout => "the knockout goes on without you: you can watch it",
            CameTooLate => "this round closed before you came",
            Finished => "you have finished this round",
            RunOver => "this round is over for you",
            Paused => "the game is paused",
            NoTeamsToChoose => "this room has no teams to choose between",
            NoPause => "only a solo game can be paused",
        }
        AssistsOff {
            AssistsOff => "Check and Hint are off in this round",
        }
        GivenCell {
            Given { cell: Cell } => "{cell} is a given",
            HeadStartCell { cell: Cell } => "{cell} is part of your head start",
        }
        BadMessage {
            NoteTooLong { most: usize, count: usize } => "`note` has {most} characters at most, and this has {count}",
            ReportsWaiting { most: usize } => "{most} of your reports are waiting already: send more once the operator has read them",
            ScriptedHost => "a computer racer or a ghost cannot be host",
            KickingHost => "the host cannot be kicked, nor the one whom they stand in for",
            NoSuchTeam { teams: u8, team: u8 } => "`team` must be 1 to {teams}, not {team}",
            NoTeamChallenge => "a round that was played in teams cannot be made a challenge",
            NoComputers => "only a race has computer racers",
            NoHeadStarts => "only a race has head starts",
            BadDate { text: String } => "`date` must be a day written like 2026-01-31, not `{text}`",
            BadSize { least: u8, most: u8, text: String } =>
                "`size` must be like 10 or 30x40, with sides of {least} to {most}, not `{text}`",
            NoChallenge => "a daily or a quick race cannot be made a challenge, since others have yet to play it",
            ChallengeOfCarriedOn => "this game began half filled: make the challenge from the round it came from",
            NothingToCarryOn => "you have solved this puzzle, so there is nothing to carry on",
            StartedTooOften { most: usize } => "you have started this puzzle {most} times, which is the most",
            SlowBody => "the body did not arrive within 10 s",
            BrokenBody => "the body broke off",
        }
        BadPuzzle {
            PasteAgain => "the room has just changed: paste it again",
            PuzzleFailed => "the server failed on this puzzle: try another",
            PasteUnreadable { line: usize, column: usize, kind: ReadErrorKind, cause: String } => "{cause}",
            PasteHasTwo { line: usize, cause: String } => "{cause}",
            PasteNeedsRepeats { unique: bool, cause: String } => "{cause}",
            PasteOddSide { width: u8, height: u8, cause: String } => "{cause}",
            PasteBreaksRule { rule: Rule, from: Cell, to: Cell, cause: String } => "{cause}",
            PasteUnsolvable { cause: String } => "{cause}",
            PasteAmbiguous { cell: Cell, cause: String } => "{cause}",
            PasteFull { cause: String } => "{cause}",
            PasteTooHard { cause: String } => "{cause}",
        }
        BadSettings {
            Unreadable { setting: String, cause: String } => "`{setting}`: {cause}",
            OutOfRange { setting: &'static str, least: u32, most: u32, value: u32 } =>
                "`{setting}` must be {least} to {most}, not {value}",
            NoDigits => "`spectators` cannot be `digits` in a challenge: its watch link would show the ghosts' solution",
            RoundCount { most: usize, count: usize } => "`rounds` must hold 1 to {most} rounds, not {count}",
            InRound { number: usize, cause: Box<Reason> } => "`rounds`, round {number}: {cause}",
            TitleTooLong { most: usize } => "`title` has room for {most} characters",
            TitleUnprintable => "`title` cannot hold a tab, a line break or another control character",
            RudeTitle => "the name filter is unsure of that `title`: choose another, or do not make the room `public`",
            StartInPast => "`starts_at` is in the past",
            StartTooFar => "`starts_at` is more than a year away",
            StartTaken => "`starts_at` is the start of the tournament that has begun",
            RepeatNeedsStart => "`repeat` needs a `starts_at` to repeat from",
            UnknownZone { name: String } => "`timezone` must be a name such as Europe/Brussels, not `{name}`",
            HeadStartTooLarge { most: u16, cells: u16 } => "a head start is 0 to {most} cells, not {cells}",
            OddSide { width: u8, height: u8, cause: String } => "{cause}",
            TooFewLines { width: u8, height: u8, legal_lines: u8, cause: String } => "{cause}",
            TooLargeForExpert { width: u8, height: u8, cause: String } => "{cause}",
            TooSmallForHard { cause: String } => "{cause}",
            NoDrill { technique: Technique, width: u8, height: u8, variant: Variant, cause: String } => "{cause}",
            DrillDifficulty { technique: Technique, difficulty: Difficulty, cause: String } => "{cause}",
            NoSuchPuzzle { cause: String } => "{cause}",
        }
        StoreUnavailable {
            StoreDown => "the store does not answer: try again shortly",
            AssistNeedsStore => "Check and Hint need the store, which does not answer",
            Upgrading => "the site is being upgraded: try again in a few minutes",
            StoreUnreachable => "the server cannot reach its store: try again shortly",
            StoreDamaged => "the server's stored data is damaged: tell whoever runs this site",
            RoomRestarting => "the room is restarting: try again shortly",
            RoomMoving => "the room is moving: try again shortly",
            BrokenAnswer => "the answer broke off: try again",
        }
        NoSuchRoom {
            NoSuchRoom => "no room has this code: check the link, or the room may have expired",
        }
        BadName {
            RudeSeatName => "the name filter is unsure of that name: choose another",
            NameFixed => "whoever runs this site has set your name, and only they can change it",
            NameControl { character: String } =>
                "a name cannot hold a tab, a line break or another control character: retype it without {character}",
            NameInvisible => "a name needs at least one visible character",
            NameTooLong { most: usize, count: usize } => "a name has {most} characters at most, and this has {count}",
            NameTooHeavy { most: usize, bytes: usize } =>
                "use fewer emoji or accents: a name has room for {most} bytes, and this takes {bytes}",
        }
        TooLarge {
            BodyTooLarge { most: usize } => "a body may take {most} bytes at most",
            MessageTooLarge { most: usize } => "a message may take {most} bytes at most",
        }
        RateLimited {
            TooMany { limit: &'static str, cause: &'static str, retry_after_s: u64 } =>
                "{cause} from your network: try again in {retry_after_s} s",
            ServerFull { retry_after_s: u64 } => "the server is full: try again in {retry_after_s} s",
            BusyWithPuzzles => "the server is busy with other puzzles: try again shortly",
        }
    }
    programs {
        Unauthorized {
            NotOperator => "this browser is not signed in as the operator: run `binrace admin` for a link",
            SpentOperatorLink => "this link is incomplete, used, or over ten minutes old: run `binrace admin` for another",
            ForeignOperator => "only this site's own pages may act as the operator",
            ForeignCookie => "only this site's own pages may sign in with its cookie",
            NoCookie => "this browser has no player yet",
        }
        NotFound {
            NoSuchResult { result: String } => "that player has no result `{result}`",
            NoSuchRoute { path: String } => "there is nothing at {path}",
            NoSuchFile { path: String } => "the site has no file `{path}`",
            NoSuchBoard { name: String } =>
                "there is no board `{name}`: they are solved, fastest, daily, rating, tournament and challenge",
        }
        OutOfBounds {
            OutOfBounds { row: i64, col: i64, last_row: u8, last_col: u8 } =>
                "`row` must be 0 to {last_row} and `col` 0 to {last_col}, not {row} and {col}",
        }
        BadMessage {
            BadRoundId => "`round_id` must be the id of a round",
            ScriptedSeat => "a computer racer or a ghost has no team, and keeps its name",
            NoTeam => "you are not in a team",
            NoRenaming => "only a race or a tournament has seats to rename",
            AlreadyJoined => "this socket has already joined",
            UnknownMessage => "this server does not take that type of message",
            SeqTooHigh { most: u64 } => "`seq` must be at most {most}",
            NotADigit { value: u8 } => "`value` must be 0, 1 or null, not {value}",
            Malformed { cause: String } => "{cause}",
            WrongMethod { path: String, method: String } => "{path} does not take {method}",
            NoUpgrade => "this is a WebSocket address: a proxy must pass the Upgrade header on",
            SocketVersion { version: &'static str } => "this server speaks WebSocket version {version} only",
            BinaryFrame => "a message must be a text frame, not a binary one",
            JoinFirst => "the first message must be `join`",
            DeviceTooLong { most: usize } => "`device` may take {most} bytes at most",
            BoardNeedsId { name: String } => "`{name}` needs an `id`",
        }
        UnsupportedProtocol {
            OtherProtocol { version: u32, asked: String } => "this server speaks protocol {version}, not {asked}",
        }
        BadName {
            MalformedName { cause: String } => "{cause}",
        }
        BadSettings {
            NoTeams => "`teams` is a setting of races only",
            NotAnObject => "`settings` must be an object",
            NotInTournament { setting: &'static str } => "`{setting}` cannot be set in a tournament",
            TournamentOnly { setting: &'static str } => "`{setting}` is a setting of tournaments only",
            Fixed { setting: &'static str } =>
                "`{setting}` cannot be changed in a daily or a challenge, which is the same for everyone",
            MalformedMode { cause: String } => "{cause}",
            WorksheetCount { most: u32, count: u32 } => "`count` must be 1 to {most}, not {count}",
            NoSuchMode => "`mode` must be race, solo or tournament: a daily's room comes from POST /api/daily",
            QuickWidth { width: u32 } => "`width` must be 6, 8 or 10, not {width}",
        }
        TooLarge {
            LinkTooLong => "the link is too long for a QR code",
        }
        StoreUnavailable {
            Stopping => "the server is stopping",
        }
    }
}

impl std::fmt::Display for Reason {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&Refusal::from(self.clone()).message)
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Reason>;

pub(crate) fn require(holds: bool, otherwise: Reason) -> Result {
    holds.then_some(()).ok_or(otherwise)
}
