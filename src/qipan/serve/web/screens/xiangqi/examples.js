// Positions and a small book to start from. The book has errors on purpose.

import { tr } from "../../pages/words.js";

const record = (title, fen, moves = "") => `[Title "${title}"]\n[FEN "${fen} w"]\n${moves} *\n`;

const CLASSIC = "2baka3/3P3N1/bN7/7nc/9/4C1P2/P5n1P/B3R3B/4Apr2/2RAK3c";
const HORSE = "3k5/4a4/9/9/9/9/9/4N4/9/4K4";
const BOOK = [
  record("双车错 红先胜", "4k4/9/9/9/9/9/9/9/9/RR1K5", "1. 车九进八 将５平６ 2. 帅六平五"),
  record("单马和单士", HORSE),
  record(
    "单车例胜单士",
    "3k5/4a4/9/9/9/9/9/9/9/2R1K4",
    "1. 车七进七 士５退６ 2. 车七平八 士６进５ 3. 车八平六 士５进４",
  ),
  record("单炮 正和", "3k5/9/9/9/9/9/9/9/C8/4K4"),
];

export const EXAMPLES = [
  [
    tr("A classic problem"),
    tr("The first of the Shiqing Yaqu, of 1570"),
    { text: record("气吞关右", CLASSIC), judged: 0 },
  ],
  [
    tr("Horse against advisor"),
    tr("An ending, with a ruling on every move"),
    { fen: `${HORSE} w`, judged: 0, all: 1 },
  ],
  [
    tr("A small book"),
    tr("Four problems, two of them with errors"),
    { text: BOOK.join("\n"), book: 1, n: 3 },
  ],
  [tr("The opening position"), tr("Play or type a game of your own"), {}],
];
