"use strict";
const SVG = "http://www.w3.org/2000/svg";

function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Squares are numbered from a8, as a FEN lists them.
const squareAt = (name) => name.charCodeAt(0) - 97 + 8 * (8 - name[1]);
const squaresOf = (fen) => [...fen.replaceAll("/", "").replace(/\d/g, (run) => ".".repeat(run))];
const fenOf = (squares) => squares.join("").match(/.{8}/g).join("/").replace(/\.+/g, (run) => run.length);

// The move is in UCI, and is known to be legal.
function play(squares, move) {
  const [from, to] = [squareAt(move), squareAt(move.slice(2))];
  const man = squares[from];
  const isEnPassant = "Pp".includes(man) && (to - from) % 8 !== 0 && squares[to] === ".";
  if (isEnPassant) squares[from - (from % 8) + (to % 8)] = ".";
  if ("Kk".includes(man) && Math.abs(to - from) === 2) {
    const rook = to > from ? from + 3 : from - 4;
    [squares[(from + to) / 2], squares[rook]] = [squares[rook], "."];
  }
  squares[from] = ".";
  squares[to] = man === "P" ? (move[4] ?? man).toUpperCase() : (move[4] ?? man);
}

function draw(problem, moves) {
  const squares = squaresOf(problem.dataset.start);
  for (const move of moves) play(squares, move);
  const men = squares.flatMap((man, at) =>
    man === "." ? [] : shape("use", { href: `#man-${man}`, x: at % 8, y: at >> 3 }));
  const ends = (moves.at(-1)?.match(/[a-h][1-8]/g) ?? []).map(squareAt).map((at) =>
    shape("rect", { x: at % 8, y: at >> 3, width: 1, height: 1 }));
  problem.querySelector(".men").replaceChildren(...men);
  problem.querySelector(".last").replaceChildren(...ends);
  problem.querySelector(".board").setAttribute("aria-label", fenOf(squares));
}

// Of several moves with the same play, that play follows the one last chosen.
const chosen = new WeakMap();
const slotOf = (move) => move.closest(".either") ?? move;

// The move before is the last one on this line or on a line that holds it.
function before(move) {
  for (let node = slotOf(move); !node.matches(".play"); node = node.parentElement) {
    if (node.matches("li")) continue;
    for (let other = node; (other = other.previousElementSibling); ) {
      if (other.matches(".move")) return other;
      if (other.matches(".either")) return chosen.get(other) ?? other.firstElementChild;
    }
  }
  return null;
}

// The first moves in an element and in those that follow it.
function firstMoves(node) {
  for (; node; node = node.nextElementSibling) {
    if (node.matches(".move")) return [node];
    if (node.matches(".either")) return [...node.children];
    if (node.matches("ul")) return [...node.children].flatMap((line) => firstMoves(line.firstElementChild));
  }
  return [];
}

const after = (problem, move) =>
  firstMoves(move ? slotOf(move).nextElementSibling : problem.querySelector(".play > ul"));

// `move` is a button, or null for the diagram.
function show(problem, move) {
  problem.querySelector("[aria-current]")?.removeAttribute("aria-current");
  move?.setAttribute("aria-current", "step");
  if (move) chosen.set(slotOf(move), move);
  (move ?? problem).focus({ preventScroll: true });
  move?.scrollIntoView({ block: "nearest" });
  const moves = [];
  for (let each = move; each; each = before(each)) moves.unshift(each.dataset.move);
  draw(problem, moves);
}

function step(problem, way) {
  const current = problem.querySelector("[aria-current]");
  if (way === "start") return show(problem, null);
  if (way === "on") return show(problem, after(problem, current)[0] ?? current);
  if (!current) return;
  if (way === "back") return show(problem, before(current));
  const choices = after(problem, before(current));
  show(problem, choices[choices.indexOf(current) + (way === "next" ? 1 : -1)] ?? current);
}

document.addEventListener("click", ({ target }) => {
  const problem = target.closest(".problem");
  if (target.matches(".move")) show(problem, target);
  else if (target.dataset.step) step(problem, target.dataset.step);
  else if (target.matches(".reveal")) problem.classList.add("revealed");
});

// Each box sets the class of its name on the page. A browser may tick one again after a reload.
function applyBoxes() {
  for (const box of document.querySelectorAll("input")) document.body.classList.toggle(box.id, box.checked);
}
addEventListener("pageshow", applyBoxes);
document.addEventListener("change", ({ target }) => {
  applyBoxes();
  if (target.id !== "hide") return;
  for (const problem of document.querySelectorAll(".revealed")) problem.classList.remove("revealed");
  for (const move of document.querySelectorAll("[aria-current]")) {
    move.removeAttribute("aria-current");
    draw(move.closest(".problem"), []);
  }
});

const boardsInView = new Set();
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, intersectionRatio } of changes)
      boardsInView[intersectionRatio >= 0.5 ? "add" : "delete"](target.closest(".problem"));
  },
  { threshold: 0.5 });
for (const figure of document.querySelectorAll("figure")) watcher.observe(figure);

// Keys move only a board that can be seen: the one last used, or else the highest.
function problemForKeys(focused) {
  const playable = [...boardsInView].filter((each) => each.querySelector(".play").offsetParent);
  const top = (problem) => problem.getBoundingClientRect().top;
  return playable.includes(focused) ? focused : playable.sort((one, other) => top(one) - top(other))[0];
}

const WAYS = { ArrowRight: "on", ArrowLeft: "back", ArrowDown: "next", ArrowUp: "previous", Home: "start" };
document.addEventListener("keydown", (event) => {
  const way = WAYS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
  const focused = event.target.closest(".problem");
  const problem = problemForKeys(focused);
  // Up and down scroll the page until a move is chosen.
  if (!problem || (way !== "on" && !(problem === focused && problem.querySelector("[aria-current]")))) return;
  event.preventDefault();
  step(problem, way);
});
