/* An explanation's diagram as SVG. */

/** Gives each subtree a column as wide as its labels need. Trees can be too deep for recursion. */
function layOutTree({ labels, parents, edges }) {
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  const nodes = labels.map((label, index) => {
    const edge = edges[index] ?? "";
    const own = Math.max(ruler.measureText(label).width, 0.85 * ruler.measureText(edge).width);
    return { label, edge, own: own + 14, children: [] };
  });
  const top = { own: 0, left: 0, depth: -1, children: [] };
  nodes.forEach((node, index) => (nodes[parents[index]] ?? top).children.push(node));
  const order = [top];
  for (const node of order) for (const child of node.children) order.push(child);
  for (const node of order.toReversed()) {
    node.below = node.children.reduce((sum, child) => sum + child.width, 0);
    node.width = Math.max(node.own, node.below);
  }
  for (const node of order) {
    let left = node.left + (node.width - node.below) / 2;
    for (const child of node.children) {
      Object.assign(child, { left, depth: node.depth + 1 });
      left += child.width;
    }
  }
  for (const node of order.toReversed()) {
    const { children, left, width, own } = node;
    const middle = children.length ? (children[0].x + children.at(-1).x) / 2 : left;
    node.x = Math.min(Math.max(middle, left + own / 2), left + width - own / 2);
  }
  return { nodes: order.slice(1), width: top.width, levels: order.at(-1).depth + 1 };
}

function renderTree(diagram) {
  const { nodes, width, levels } = layOutTree(diagram);
  const box = diagram.edges.length ? 30 : 17;
  const step = box + 20;
  const height = Math.max(levels * step - 16, 0);
  const drawing = svg("svg", { width, height, role: "img", "aria-label": diagram.title });
  const branches = [];
  for (const { label, edge, x, depth, children } of nodes) {
    const y = depth * step;
    if (edge) drawing.append(svg("text", { x, y: y + 11, class: "edge" }, edge));
    drawing.append(svg("text", { x, y: y + box - 4 }, label));
    for (const child of children) branches.push(`M${x} ${y + box + 1}L${child.x} ${y + step}`);
  }
  drawing.prepend(svg("path", { d: branches.join("") }));
  return html("figure", "", html("figcaption", "", diagram.title), html("div", "scrolls", drawing));
}
