// Run in a page, this lists the text that is too small, broken, spilt, covered, or in the API's words.
() => {
  const SMALLEST = 11;
  // A hash, an id or an address is no word, and has to break somewhere.
  const LONGEST_WORD = 20;
  const API_WORDS = /`|\b[a-z]+_[a-z_]+\b|\b[a-z]+\.[a-z]+:|\bentry \d|\btokens?\b|Bearer|Idempotency|\bseq\b/;
  const MESSAGES = "#notice, [role=alert], .refusal, .failure";
  const faults = new Set();
  const range = document.createRange();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const pawns = [...document.querySelectorAll(".crossing .pawn")].map((pawn) => pawn.getBoundingClientRect());

  function scaleOf(element) {
    if (element instanceof SVGGraphicsElement) return Math.hypot(element.getScreenCTM().c, element.getScreenCTM().d);
    let scale = 1;
    for (let one = element; one; one = one.parentElement) {
      const style = getComputedStyle(one);
      const matrix = new DOMMatrix(style.transform);
      scale *= Math.hypot(matrix.c, matrix.d) * (parseFloat(style.scale.split(" ").at(-1)) || 1) * (Number(style.zoom) || 1);
    }
    return scale;
  }

  for (const animation of document.getAnimations())
    if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    range.selectNodeContents(node);
    const drawn = node.data.trim() && range.getBoundingClientRect().width > 0 && !parent.closest(".spoken");
    const style = getComputedStyle(parent);
    if (!drawn || style.visibility !== "visible" || parent.closest("details:not([open]) > :not(summary)")) continue;
    const where = `${parent.parentElement.className} > ${parent.localName}.${parent.getAttribute("class") ?? ""}`;
    const size = parseFloat(style.fontSize) * scaleOf(parent);
    if (size < SMALLEST - 0.01) faults.add(`${size.toFixed(1)} px: ${where}`);
    if (parent.closest(MESSAGES) && API_WORDS.test(node.data)) faults.add(`API wording: ${node.data}`);
    const card = parent.closest(".count") ? null : parent.closest(".card, .square")?.getBoundingClientRect();
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+(?:[.,:]\p{N}+)*/gu)) {
      if (word.length > LONGEST_WORD) continue;
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 0);
      if (!boxes.length) continue;
      const [box] = boxes;
      if (boxes.some((other) => other.top > box.top + box.height / 2)) faults.add(`broken: "${word}" in ${where}`);
      // A best move's number sits on the edge, so as not to cover the face.
      if (!card || parent.closest(".ranked")) continue;
      const spilt = Math.max(card.left - box.left, box.right - card.right, card.top - box.top, box.bottom - card.bottom);
      if (spilt > 0.5) faults.add(`off its card: "${word}" in ${where}`);
      if (!parent.closest(".pawn") && pawns.some((pawn) => overlap(pawn, box))) faults.add(`under a pawn: "${word}"`);
    }
  }
  return [...faults];
};
