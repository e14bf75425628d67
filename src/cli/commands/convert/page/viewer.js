// Steps through each game on the page. The data says what every node changes, so no rule of Go is
// known here.
const STEP = 40, MARGIN = 50, WOOD = '#e3bd78', PAINT = [null, '#111', '#fff'], SIDES = [null, 'Black', 'White'];
const SHAPES = {
  circle: 'm-10 0a10 10 0 0 0 20 0a10 10 0 0 0-20 0',
  square: 'm-9-9h18v18h-18z',
  triangle: 'm0-13l11.3 19.5h-22.6z',
  cross: 'm-9-9l18 18m0-18l-18 18',
};

function draw(parent, name, attributes, text) {
  const shape = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  if (text) shape.textContent = text;
  return parent.appendChild(shape);
}

// `remember` is told each node that is shown.
function start(article, remember) {
  const game = JSON.parse(article.dataset.game);
  const template = article.querySelector('template'), viewer = template.content.firstElementChild;
  template.after(viewer);
  const part = name => viewer.querySelector(name);
  const board = part('svg'), layer = draw(board, 'g', {}), slider = part('input');
  const nodes = game.nodes.map(([parent, number, color, point, black, white, changes, markers, rare], index) =>
    ({ index, parent, number, color, point, black, white, changes, markers, ...rare, children: [] }));
  const isInGame = node => node.index <= game.last;
  for (const node of nodes) {
    const parent = nodes[node.parent];
    parent?.children.push(node);
    // A variation is numbered from 1, as its comments have it.
    const before = !parent || isInGame(parent) != isInGame(node) ? 0 : parent.drawn;
    node.drawn = node.color ? node.given ?? before + 1 : before;
    node.window ??= parent?.window;
    node.dimmed ??= parent?.dimmed;
  }
  const comments = new Map([...article.querySelectorAll('[data-node]')].map(text => [+text.dataset.node, text]));
  const place = point => [MARGIN + STEP * (point % game.width), MARGIN + STEP * Math.floor(point / game.width)];
  const nameOf = node => !node.color ? 'Setup' : node.point < 0 ? 'Pass'
    : game.columns[node.point % game.width] + (game.height - Math.floor(node.point / game.width));
  let line, at;

  // The line of play through a node: its ancestors, and then each first child.
  function follow(node) {
    line = [];
    for (let up = node; up; up = nodes[up.parent]) line.push(up);
    line.reverse();
    const depth = line.length - 1;
    for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
    [slider.min, slider.max] = [game.first, line.length - 1];
    show(depth);
  }

  function mark(stones, [point, kind, value]) {
    const [x, y] = place(point), ink = PAINT[stones[point] == 1 ? 2 : 1];
    if (kind == 'territory') {
      if (stones[point]) draw(layer, 'circle', { cx: x, cy: y, r: 20, fill: WOOD, opacity: 0.55 });
      draw(layer, 'rect', { x: x - 7, y: y - 7, width: 14, height: 14, fill: PAINT[value], stroke: '#111' });
    } else if (kind == 'label') {
      if (!stones[point]) draw(layer, 'circle', { cx: x, cy: y, r: 15, fill: WOOD });
      draw(layer, 'text', { x, y: y + 7, fill: ink, 'font-size': value.length > 2 ? 14 : 21 }, value.slice(0, 4));
    } else if (kind == 'line' || kind == 'arrow') {
      const [toX, toY] = place(value), back = Math.atan2(y - toY, x - toX);
      const barb = turn => `M${toX} ${toY}l${15 * Math.cos(back + turn)} ${15 * Math.sin(back + turn)}`;
      const head = kind == 'arrow' ? barb(0.45) + barb(-0.45) : '';
      draw(layer, 'path', { d: `M${x} ${y}L${toX} ${toY}${head}`, stroke: '#c22', 'stroke-width': 3 });
    } else {
      draw(layer, 'path', { d: `M${x} ${y}${SHAPES[kind]}`, fill: 'none', stroke: ink, 'stroke-width': 2.4 });
    }
  }

  function drawBoard(node, count) {
    const stones = [];
    for (const { changes } of line.slice(0, at + 1)) {
      for (const change of changes) stones[Math.floor(change / 3)] = change % 3;
    }
    layer.replaceChildren();
    stones.forEach((color, point) => {
      const [cx, cy] = place(point);
      if (color) draw(layer, 'circle', { class: 'stone', cx, cy, r: 19, fill: PAINT[color], stroke: '#111', 'stroke-width': 1.3 });
    });
    for (const point of node.dimmed ?? []) {
      const [x, y] = place(point);
      draw(layer, 'rect', { class: 'dimmed', x: x - 20, y: y - 20, width: STEP, height: STEP, fill: WOOD, opacity: 0.6 });
    }
    // On each point the record's own mark comes first, then a variation's number, then the count.
    const marked = new Set(node.markers.map(([point]) => point));
    const markOnce = marker => { if (!marked.has(marker[0])) mark(stones, marker); marked.add(marker[0]); };
    for (const step of line.slice(0, at + 1).reverse()) {
      if (!isInGame(step) && step.color && stones[step.point] == step.color) markOnce([step.point, 'label', `${step.drawn}`]);
    }
    count?.markers.forEach(markOnce);
    if (stones[node.point]) markOnce([node.point, 'circle']);
    node.markers.forEach(marker => mark(stones, marker));
    frame(node.window ?? [0, game.width * game.height - 1]);
  }

  // Shows only the window. The rest of the board is painted over, and the coordinates, which that
  // hides, are drawn again beside the window.
  function frame([first, last]) {
    const [left, top] = place(first), [right, bottom] = place(last), half = STEP / 2;
    const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
    const isCropped = first > 0 || last < game.width * game.height - 1;
    board.style.background = isCropped ? WOOD : '';
    for (const [key, value] of Object.entries({ width, height, viewBox: `${left - MARGIN} ${top - MARGIN} ${width} ${height}` })) {
      board.setAttribute(key, value);
    }
    if (!isCropped) return;
    const [farX, farY] = place(game.width * game.height - 1).map(line => line + MARGIN + 1);
    const d = `M-1-1H${farX}V${farY}H-1zM${left - half} ${top - half}H${right + half}V${bottom + half}H${left - half}z`;
    draw(layer, 'path', { d, fill: WOOD, 'fill-rule': 'evenodd' });
    const name = (x, y, text) => draw(layer, 'text', { class: 'coordinate', x, y: y + 5, fill: '#444', 'font-size': 15 }, text);
    for (let x = left; x <= right; x += STEP) name(x, bottom + 34, game.columns[(x - MARGIN) / STEP]);
    for (let y = top; y <= bottom; y += STEP) name(left - 34, y, `${game.height - (y - MARGIN) / STEP}`);
  }

  function offerChoices(node) {
    const firstMove = node => { while (!node.color && node.children[0]) node = node.children[0]; return node; };
    const choice = (text, target) => {
      const button = Object.assign(document.createElement('button'), { textContent: text });
      button.onclick = () => { follow(target); slider.focus({ preventScroll: true }); };
      return button;
    };
    const next = node.children.length > 1 ? node.children : [];
    // "Next" is the move that the right arrow plays.
    const label = child => child == line[at + 1] ? 'Next' : 'Variation';
    const buttons = next.map(child => choice(`${label(child)}: ${child.name ?? nameOf(firstMove(child))}`, child));
    const fork = line.slice(0, at + 1).findLast(isInGame);
    if (fork != node) buttons.push(choice('Back to the game', fork));
    part('.choices').replaceChildren(...buttons);
  }

  function show(depth) {
    at = Math.max(game.first, Math.min(line.length - 1, depth));
    const node = line[at], count = node.index == game.last ? game.count : null;
    // Whoever steps back out of a variation is in the game again.
    if (isInGame(node) && !isInGame(line.at(-1))) return follow(node);
    slider.value = at;
    const number = isInGame(node) ? node.drawn : node.number;
    const move = node.color ? `Move ${number}: ${SIDES[node.color]} ${nameOf(node)}` : at > game.first ? 'Setup' : 'Start';
    part('.verdict').textContent = move + (isInGame(node) ? '' : ' (variation)') + (node.name ? ` – ${node.name}` : '');
    slider.setAttribute('aria-valuetext', move);
    part('.captures').textContent = `Black has captured ${node.black}, White ${node.white}.` + (count ? ` ${count.text}` : '');
    part('.task').textContent = at == game.first && game.task || '';
    part('.comment').replaceChildren(...(comments.get(node.index)?.cloneNode(true).childNodes ?? []));
    part('.words').scrollTop = 0;
    drawBoard(node, count);
    offerChoices(node);
    remember(node.index);
  }

  // Up and down go through the variations on offer, or else the alternatives to the present move.
  function turn(by) {
    const node = line[at], siblings = nodes[node.parent]?.children ?? [];
    const isTurning = siblings.length > 1 && (!isInGame(node) || node.children.length < 2);
    const choices = isTurning ? siblings : node.children;
    if (choices.length > 1) follow(choices.at(((isTurning ? choices.indexOf(node) : 0) + by) % choices.length));
    return choices.length > 1;
  }

  // Whether the key has a use here.
  function press(key) {
    const isOfNote = (node, depth) => depth > at && (comments.has(node.index) || node.children.length > 1);
    const jump = { Home: -Infinity, PageUp: -10, ArrowLeft: -1, ArrowRight: 1, PageDown: 10, End: Infinity }[key];
    if (jump) show(at + jump);
    else if (key.toLowerCase() == 'c') show(line.some(isOfNote) ? line.findIndex(isOfNote) : Infinity);
    else return (key == 'ArrowDown' && turn(1)) || (key == 'ArrowUp' && turn(-1));
    return true;
  }

  for (const button of viewer.querySelectorAll('[data-key]')) button.onclick = () => press(button.dataset.key);
  slider.oninput = () => show(+slider.value);
  board.onclick = event => {
    const { left, width } = board.getBoundingClientRect();
    show(at + (event.clientX < left + width / 3 ? -1 : 1));
  };
  return { press, go: index => follow(nodes[index] ?? line?.[at] ?? nodes[0]) };
}

// One game is shown at a time, and the address keeps the place: #game-node.
const articles = [...document.querySelectorAll('[data-game]')], viewers = [];
const element = (name, properties) => Object.assign(document.createElement(name), properties);
const list = element('select', { ariaLabel: 'Game' });
const [previous, next] = [['‹ Previous', -1], ['Next ›', 1]].map(([textContent, step]) =>
  element('button', { textContent, onclick: () => choose(list.selectedIndex + step) }));
let shown, saving;

function choose(game, node) {
  if (!articles[game]) return;
  articles.forEach((article, index) => article.classList.toggle('away', index != game));
  list.selectedIndex = game;
  [previous.disabled, next.disabled] = [game == 0, game == articles.length - 1];
  shown = viewers[game] ??= start(articles[game], index => {
    // Browsers refuse an address that changes many times a second.
    clearTimeout(saving);
    saving = setTimeout(() => history.replaceState(null, '', `#${game + 1}-${index}`), 100);
  });
  shown.go(node);
}

function followAddress(address) {
  const [game, node] = new URL(address).hash.slice(1).split('-').map(Number);
  choose(articles[game - 1] ? game - 1 : 0, node);
}

list.append(...articles.map((article, index) => new Option(`${index + 1}. ${article.querySelector('h1').textContent}`)));
list.onchange = () => choose(list.selectedIndex);
if (articles.length > 1) {
  const games = element('nav', { className: 'chooser' });
  games.append(list, previous, next);
  articles[0].before(games);
}
followAddress(location.href);
// The event has the address that was asked for, even if an earlier place has been saved since.
window.addEventListener('hashchange', event => followAddress(event.newURL));
document.addEventListener('keydown', event => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // The keys go on playing after a game has been picked. Enter or Space opens the list again.
  if (event.target == list && event.key.startsWith('Arrow')) event.preventDefault();
  const step = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (step) choose(list.selectedIndex + step);
  if (step || shown.press(event.key)) event.preventDefault();
});
