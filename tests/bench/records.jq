# jq's workload: builds, prints, parses, groups and sorts records.
[range(40000) | {id: ., name: "row \(. * 7919 % 4001)", tags: [. % 3, . % 5]}]
| tojson | fromjson
| group_by(.name)
| map({name: .[0].name, ids: map(.id), tags: (map(.tags[]) | unique)})
| sort_by(.ids | add)
| map(to_entries | map("\(.key)=\(.value)") | join(";") | length)
| add
