// Unpacks the server's message (see packet.py). Every number, word and coefficient comes ready
// from Python, for each frame of each slider: nothing here knows any statistics.

const ABSENT = 65535;

export function unpack(bytes) {
  const length = new DataView(bytes).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
  const start = Math.ceil((length + 4) / 8) * 8;
  const [doubles, singles, ranks] = [Float64Array, Float32Array, Uint16Array].map((Kind) => new Kind(bytes, start));
  const words = header.words.map((list) => list.split("\t"));
  const still = {}; // rows that are the same in all frames

  const say = (parts, frame) => parts.map((part) => (typeof part === "number" ? words[part][frame] : part)).join("");

  function number(ref, item, frame) {
    if (typeof ref !== "object" || ref === null) return ref;
    const at = ref.at + item * ref.item + frame * ref.frame;
    if (ref.low === undefined) return (ref.bytes === 8 ? doubles : singles)[at];
    return ranks[at] === ABSENT ? null : doubles[ref.low + frame] + ranks[at] * doubles[ref.step + frame];
  }

  function rowsOf(mark, frame) {
    const rows = [];
    for (let item = 0; item < mark.count; item++) {
      const row = { ...mark.style, item, text: mark.texts ? mark.texts[item] : say(mark.text, frame) };
      let whole = true;
      for (const name in mark.numbers) {
        row[name] = number(mark.numbers[name], item, frame);
        whole &&= Number.isFinite(row[name]);
      }
      if (whole) rows.push(row);
    }
    return rows;
  }

  const figuresAt = (frame) => header.figures.map((figure, index) => {
    const drawn = { ...figure.fixed, about: say(figure.about, frame) };
    for (const end in figure.ends) drawn[end] = number(figure.ends[end], 0, frame);
    for (const kind of new Set(figure.marks.map((mark) => mark.kind))) {
      const marks = figure.marks.filter((mark) => mark.kind === kind);
      drawn[kind] = still[index + kind] ?? marks.flatMap((mark) => rowsOf(mark, frame));
      if (!marks.some((mark) => mark.moves)) still[index + kind] = drawn[kind];
    }
    return drawn;
  });

  return { ...header, words, figuresAt };
}
