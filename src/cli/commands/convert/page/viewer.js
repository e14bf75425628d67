// Steps through each game on the page. The data says what every node changes, so no rule of Go is
// known here.
const STEP = 40, MARGIN = 50, PAINT = [null, '#111', '#fff'], SIDES = [null, 'Black', 'White'];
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

function start(article) {
  const game = JSON.parse(article.dataset.game);
  const viewer = article.querySelector('template').content.firstElementChild;
  article.querySelector('.book').before(viewer);
  const part = name => viewer.querySelector(name);
  const board = part('svg'), layer = draw(board, 'g', {}), slider = part('input');
  const nodes = game.nodes.map(([parent, number, color, point, black, white, changes, markers], index) =>
    ({ index, parent, number, color, point, black, white, changes, markers: markers || [], children: [] }));
  for (const node of nodes.slice(1)) nodes[node.parent].children.push(node);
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
    slider.max = line.length - 1;
    show(depth);
  }

  function mark(stones, [point, kind, value]) {
    const [x, y] = place(point), ink = PAINT[stones[point] == 1 ? 2 : 1];
    if (kind == 'territory') {
      if (stones[point]) draw(layer, 'circle', { cx: x, cy: y, r: 20, fill: '#e3bd78', opacity: 0.55 });
      draw(layer, 'rect', { x: x - 7, y: y - 7, width: 14, height: 14, fill: PAINT[value], stroke: '#111' });
    } else if (kind == 'label') {
      if (!stones[point]) draw(layer, 'circle', { cx: x, cy: y, r: 15, fill: '#e3bd78' });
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
    const markers = count ? count.markers : node.markers;
    if (stones[node.point] && !markers.some(([point]) => point == node.point)) mark(stones, [node.point, 'circle']);
    markers.forEach(marker => mark(stones, marker));
  }

  function offerChoices(node) {
    const choice = (text, target, isChosen) => {
      const button = Object.assign(document.createElement('button'), { textContent: text });
      button.setAttribute('aria-pressed', isChosen);
      button.onclick = () => { follow(target); slider.focus({ preventScroll: true }); };
      return button;
    };
    const next = node.children.length > 1 ? node.children : [];
    const buttons = next.map((child, place) =>
      choice(`${place ? 'Variation' : 'Next'}: ${nameOf(child)}`, child, child == line[at + 1]));
    const fork = line.slice(0, at + 1).findLast(step => step.index <= game.last);
    if (fork != node) buttons.push(choice('Back to the game', fork, false));
    part('.choices').replaceChildren(...buttons);
  }

  function show(depth) {
    slider.value = at = Math.max(0, Math.min(line.length - 1, depth));
    const node = line[at], count = node.index == game.last ? game.count : null;
    const move = node.color ? `Move ${node.number}: ${SIDES[node.color]} ${nameOf(node)}` : at ? 'Setup' : 'Start';
    part('.verdict').textContent = move + (node.index > game.last ? ' (variation)' : '');
    slider.setAttribute('aria-valuetext', move);
    part('.captures').textContent = `Black has captured ${node.black}, White ${node.white}.` + (count ? ` ${count.text}` : '');
    part('.comment').replaceChildren(...(comments.get(node.index)?.cloneNode(true).childNodes ?? []));
    drawBoard(node, count);
    offerChoices(node);
  }

  // Up and down go through the alternatives to the present move.
  function turn(by) {
    const siblings = nodes[line[at].parent]?.children ?? [];
    if (siblings.length > 1) follow(siblings.at((siblings.indexOf(line[at]) + by) % siblings.length));
    return siblings.length > 1;
  }

  const jumps = { first: -Infinity, back: -1, on: 1, last: Infinity };
  for (const button of viewer.querySelectorAll('[data-go]')) button.onclick = () => show(at + jumps[button.dataset.go]);
  slider.oninput = () => show(+slider.value);
  board.onclick = event => {
    const { left, width } = board.getBoundingClientRect();
    show(at + (event.clientX < left + width / 3 ? -1 : 1));
  };
  follow(nodes[0]);
  return key => {
    const jump = { Home: -Infinity, PageUp: -10, ArrowLeft: -1, ArrowRight: 1, PageDown: 10, End: Infinity }[key];
    if (jump) show(at + jump);
    return Boolean(jump) || (key == 'ArrowDown' && turn(1)) || (key == 'ArrowUp' && turn(-1));
  };
}

const games = new Map([...document.querySelectorAll('[data-game]')].map(article => [article, start(article)]));
document.addEventListener('keydown', event => {
  const inView = [...games.keys()].find(article => article.getBoundingClientRect().bottom > innerHeight / 3);
  const press = games.get(event.target.closest('[data-game]') ?? inView);
  if (!event.altKey && !event.ctrlKey && !event.metaKey && press?.(event.key)) event.preventDefault();
});
