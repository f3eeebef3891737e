// duktape's workload: short-lived objects, closures, strings and JSON.
function tree(depth) {
    return depth ? {left: tree(depth - 1), right: tree(depth - 1)} : {};
}

function count(node) {
    return node.left ? 1 + count(node.left) + count(node.right) : 1;
}

var total = 0;
for (var round = 0; round < 12; round++) {
    var rows = [];
    for (var i = 0; i < 4000; i++)
        rows.push({id: i, name: "row " + (i * 7919 + round) % 4001, tags: [i % 3, i % 5]});
    rows = JSON.parse(JSON.stringify(rows));
    rows.sort(function (a, b) { return a.name < b.name ? -1 : a.name > b.name ? 1 : 0; });
    total += rows.map(function (row) { return row.name.split(" ").reverse().join("-"); }).join().length;
    total += count(tree(13));
}
print(total);
