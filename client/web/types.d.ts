// The protocol's messages, as far as the page reads them. proto/REFERENCE.md is the reference.

type Message = { type: string; [field: string]: any };

type Action = { label: string; keys: string[]; hold: boolean; hint?: boolean };
type GameOption = {
  name: string;
  type: "int" | "bool" | "text";
  default: number | boolean | string;
  min?: number;
  max?: number;
  help: string;
};
type Voice = {
  wave: OscillatorType;
  pitch: number;
  note_ms: number;
  slide: number;
  noise: number;
  minor: boolean;
};
type Game = {
  id: string;
  rules: number;
  title: string;
  help: string;
  seats: number;
  min_seats: number;
  best: "high" | "low";
  seats_come_back: boolean;
  click: boolean;
  options: GameOption[];
  actions: Action[];
  voice: Voice;
  earlier?: Game[];
};

type Match = {
  round: number;
  first_to: number;
  wins: Record<string, number>;
};
type Standing = { person: string; name: string; rounds: number; matches: number };
type CupRow = {
  person: string;
  name: string;
  place: number;
  points: number;
  result: string | null;
  gained: number;
  run: string | null;
  away: boolean;
};
type Cup = {
  games: string[];
  seconds: number;
  final: boolean;
  stage: "waiting" | "round" | "break" | "final" | "podium";
  round: number;
  title: string;
  players: number;
  next: string | null;
  held: boolean;
  arrivals?: string[];
  results?: CupRow[];
  leaders?: CupRow[];
};
type Invite = { url: string; short: string; qr: string[]; reach: string; may_open: boolean };
type Room = {
  room: string;
  game: string;
  rules: number;
  room_id?: string;
  takes_players: boolean;
  owner: string | null;
  asker?: string;
  asker_person?: string;
  control: string;
  autopilot: string | null;
  seed: string | null;
  clock: string;
  max_hz?: number;
  cup?: Cup | null;
  offers_cup?: boolean;
  demo: boolean;
  private: boolean;
  locked: boolean;
  day?: string;
  status: string;
  scores: number[];
  seats: { name: string | null; count: number; away?: string }[];
  watchers: number;
  first_to: number;
  rotate: string;
  vote_ms: number;
  match: Match | null;
  standings?: Standing[];
  queue?: string[];
  audience?: string[];
  replay?: boolean;
  run?: string;
  names?: string[];
  parent?: string | null;
  // Only in a list of rooms.
  deserted?: boolean;
  waits_for_you?: boolean;
};
type You = {
  role: string;
  seat: number | null;
  may: string[];
  person?: string;
  place?: number;
  entered?: boolean;
  standing?: string;
  looks_at?: string;
  view?: string;
};
type Person = {
  person: string;
  name: string;
  seat: number | null;
  owner: boolean;
  queued: number | null;
  muted: boolean;
  away: boolean;
};

type Run = {
  /** Only a room's round has this, and a name as its `winner`. */
  round?: number;
  winner?: string | number | null;
  run: string;
  game: string;
  rules: number;
  names: string[];
  scores: number[];
  marks: string[];
  length: number;
  hz: number;
  time: number;
  parent_tick: number | null;
  status: string;
  unfinished?: boolean;
  why?: string;
};
type Ranked = { run: string; name: string; score: number; rank: number };
/** A leaderboard, as `boards` takes it. The board `mine` stands for one's own runs. */
type Wanted = { board: string; rules?: number; day?: string; run?: string; nearest?: boolean };
type Offered = Wanted & { title: string };
type Boards = {
  groups: { title: string; boards: Offered[] }[];
  shown?: Wanted & {
    note?: string;
    instead?: Offered;
    day_before?: string;
    day_after?: string;
  };
  runs: Run[];
};
type Progress = {
  bests: Record<string, Ranked | undefined>;
  earlier_bests: Record<string, Ranked>;
  streak: number;
};
type Saved = {
  run?: string;
  error?: string;
  why?: string;
  board?: string | null;
  best?: Ranked;
  next?: Ranked;
  previous_best?: number;
  earlier_best?: number;
};

type Cell = { glyph: string; fg: number; bg: number };
type Tally = Record<string, number>;
type Notice = { title: string; lines: string[]; kind: string; winners?: string[]; waits?: boolean };
type Frame = {
  seq: number;
  tick: number;
  length: number;
  hz: number;
  status: string;
  phase: string;
  mode: string;
  speed?: number;
  again?: boolean;
  notice: Notice | null;
  words?: string | null;
  board: string | null;
  scores: number[];
  marks: string[];
  width: number;
  height: number;
  focus: [number, number][];
  grid: Cell[];
  votes?: Tally[] | null;
  running_votes?: Tally[] | null;
  vote_seconds?: number;
  out?: number[];
  deaths?: number[];
  levels?: number[];
  highlights?: number[];
  cues?: [number, string, number | null][];
  commentary?: string | null;
  parent_tick?: number;
  played_ms?: number;
  par?: number;
  seconds_left?: number;
  showing?: string | null;
  showing_name?: string | null;
  standing?: string | null;
  ghost?: { name: string; score: number } | null;
};
// The wall's have only a size, a grid and a state.
type Tile = Frame & {
  slot: number;
  state: {
    label: string;
    caption?: string;
    game?: string;
    run?: string | null;
    last_tick?: number;
    figure?: string;
    place?: number;
    note?: string | null;
    person?: string | null;
    room?: string | null;
  };
};

// What an entry of the browser's history knows beside its address.
type Visit = {
  room?: string;
  room_id?: string;
  plays?: boolean;
  entered?: boolean;
  ending?: { run: string; tick: number };
};

// What fills the window. `draw` follows every change, at most once for each of the display's frames.
type View = {
  element: HTMLElement;
  draw?: () => void;
  key?: (key: string, event: KeyboardEvent) => boolean;
  event?: (message: Message) => void;
  close?: () => void;
};

// What browsers have gained since TypeScript's own list was made.
type ScreenLock = { released: boolean; release(): Promise<void> };
interface Navigator {
  readonly wakeLock: WakeLock;
  readonly userActivation: UserActivation;
}
interface WakeLock {
  request(type: "screen"): Promise<ScreenLock>;
}
interface UserActivation {
  readonly hasBeenActive: boolean;
}
