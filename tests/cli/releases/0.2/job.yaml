version: 1
options: {like: plonky3, field: babybear, queries: 2, query-bits: 2}
steps:
  - {name: root, command: merkle, input: trace.npy}
  - {name: proof, command: fri-prove, input: trace.npy, transcript: root}
  - {command: fri-prove, check: proof, transcript: root}
  - {command: ntt, input: trace.npy, blowup: 2, coset: true, to: text}
