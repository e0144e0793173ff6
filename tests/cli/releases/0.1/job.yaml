version: 1
source: release 0.1
options: {like: plonky3, field: babybear}
inputs:
  trace:
  pair: &pair [5, 3]
  script: {transcript: [{observe: *pair}, {sample: 1}]}
steps:
  - {command: ntt, input: pair, expect: [8, 2], like: }
  - {command: grind, input: script, bits: 0, expect: {witness: 0, bits: 0}}
  - name: lde
    command: ntt
    input: trace
    blowup: 2
    coset: true
    out-order: bit-reversed
  - {name: folded, command: fri-fold, input: lde, challenge: [[1, 2, 3, 4], "5,6,7,8"]}
  - {name: tree, command: merkle, input: folded, open: [0, 3], tree: tree.txt}
  - {command: merkle, check: tree, expect: tree}
  - {command: grind, input: tree, bits: 5}
