// The shapes of roborally/web/blocks.py and gestures.py. Only the type checker reads this file.

type Button = { name: string; label: string; control?: string; look?: string; icon?: string; on?: boolean; detail?: string };
type Mark = { icon: string | null; text?: string; hue?: string; meaning?: string };
type Face = { priority: number; kind: string; art: string; title: string };
type Slot = {
  meaning: string; face?: Face; number?: string; states?: string[]; option?: string; paired?: Face;
  press?: Button; drop?: string;
};
type Choice = { button: Button; hue?: string; angle?: number; face?: Face; badge?: string };
type Row = {
  title: string; text?: string; icon?: string; hue?: string; lead?: string; marks?: Mark[]; buttons?: Button[];
  is_own?: boolean; detail?: string;
};
type HandBlock = {
  type: "hand"; title: string; slots: Slot[]; drop: string; options?: Button; option_icons?: string[]; note?: Mark;
};
type FieldBlock = { type: "field"; control: string; label: string; limit: number; value?: string; send?: string };
type CardBlock = {
  type: "card"; title: string; icon: string; hue: string; kind: string; text: string; orders_title?: string;
  orders?: Button[]; meaning?: string;
};
type Block =
  | CardBlock
  | HandBlock
  | FieldBlock
  | { type: "registers"; title: string; slots: Slot[] }
  | { type: "text"; title: string; text?: string; icon?: string; hue?: string }
  | { type: "buttons"; buttons: Button[] }
  | { type: "choices"; title: string; choices: Choice[]; look?: string }
  | { type: "rows"; title: string; rows: Row[]; look?: string }
  | { type: "log"; title: string; lines: [kind: string, name: string, rest: string, hue: string | null][] }
  | { type: "picture"; svg: string; meaning: string };

type Point = [x: number, y: number];
type Pose = [x: number, y: number, angle: number, size: number, opacity: number];
type Sprite = { key: string; art: string; poses: Pose[]; hue?: string; text?: string; look?: string; marks?: Mark[] };
type Stroke = { path: string; hue: string; look: string };
type Tag = { x: number; y: number; mark: Mark };
type Machine = { x: number; y: number; art: string; turn: string; motion: string[]; cues: string[] };
type Floor = { svg: string; columns: number; rows: number; machines?: Machine[]; cover?: string };
type Scene = {
  meaning: string; sprites: Sprite[]; strokes: Stroke[]; tags: Tag[]; focus: Point[]; goal?: Tag;
  is_close_up?: boolean; beat?: number; beat_ms?: number; cue?: string;
};

type Clock = { seconds: number; share: number; is_urgent: boolean; meaning: string };
type Bar = { title: string; text: string; icon?: string; menu?: Button; marks?: Mark[]; clock?: Clock };
type Line = { mark: Mark; detail?: string; button?: Button };
type PodiumStep = { place: number; name: string; robots: string[] };
type View = {
  layout: string; bar: Bar; hue: string | null; banner: Block[]; hero: string | null; floor: Floor | null;
  podium: PodiumStep[];
  scene: Scene | null; line: Line | null; tray: Block[]; actions: Button[]; extras: Button[]; side: Block[];
  news: string; scope: string; name: string; language: string; words: Record<string, string>;
  alert: [count: number, kind: string]; is_over: boolean; others: string[]; should_move: boolean; backup: string;
};

type Hello = { type: "hello"; ticket: string; languages: string[]; name: string; wide: boolean; backup: string };
type Gesture =
  | Hello
  | { type: "resize"; wide: boolean }
  | { type: "press"; scope: string; control: string }
  | { type: "drop"; scope: string; control: string; card: number }
  | { type: "point"; scope: string; x: number; y: number }
  | { type: "write"; control: string; text: string };
