# bash completion for zkgpu(1)
# `./dev completions` writes this file from the options' declarations.

_zkgpu() {
  local commands='ntt ring-mul fri-fold merkle grind fri-prove groth16-h msm groth16-prove groth16-verify permute gen convert devices run check'
  local current=$2 previous=$3 command='' word words=''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $word "* ]] && command=$word
  done

  # bash makes a word of the = in --field=babybear.
  if [[ ${COMP_WORDS[COMP_CWORD]} != = && $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

  case $command in
    'ntt')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --shift | --blowup | --size | --root | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --in-order | --out-order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --inverse --coset --shift --negacyclic --blowup --size --root --in-order --out-order --width --ext --layout --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'ring-mul')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --degree | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --op) words='mul add sub pointwise' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --degree --op --cyclic --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'fri-fold')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --challenge | --arity | --shift | --root | --ext-poly | --folded | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --challenge --arity --order --shift --root --ext-poly --folded --width --ext --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'merkle')
      case $previous in
        --tree | --check | --constants | --row-constants | -o | --output | --expect) compopt -o default ;;
        --log-rows-per-query | --cap-height | --open | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        --leaves) words='rows digests' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --leaves --log-rows-per-query --cap-height --open --tree --check --constants --row-constants --width --ext --layout --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'grind')
      case $previous in
        --constants | --row-constants | -o | --output | --expect) compopt -o default ;;
        --bits | --start | --count | --check | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --duplex) words='plain length-tagged' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --challenger) words='usual rows' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --bits --duplex --start --count --check --constants --row-constants --challenger --from --reduce --in-montgomery --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'fri-prove')
      case $previous in
        --transcript | --check | --constants | --row-constants | -o | --output | --expect) compopt -o default ;;
        --blowup | --queries | --batches | --shift | --points | --zeta | --arity | --final-length | --commit-bits | --query-bits | --cap-height | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        --challenger) words='usual rows' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --blowup --queries --transcript --unchecked --check --batches --shift --points --zeta --arity --final-length --commit-bits --query-bits --cap-height --full-paths --constants --row-constants --challenger --width --ext --layout --rows --from --reduce --in-montgomery --random --seed --output --to --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-h')
      case $previous in
        --r1cs | --zkey | --witness | -o | --output | --expect) compopt -o default ;;
        --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        --form) words='coefficients odd-coset' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --out-order) words='natural bit-reversed' ;;
        *) if [[ $current == -* ]]; then words='--field --like --form --out-order --unchecked --r1cs --zkey --witness --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'msm')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --width | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        --group) words='g1 g2' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        *) if [[ $current == -* ]]; then words='--field --group --points-montgomery --width --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-prove')
      case $previous in
        --r1cs | --batch | -o | --output | --expect) compopt -o default ;;
        --blinding | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        *) if [[ $current == -* ]]; then words='--field --r1cs --unchecked --blinding --batch --from --random --seed --output --to --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-verify')
      case $previous in
        --device) words='auto gpu cpu' ;;
        *) if [[ $current == -* ]]; then words='--device --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'permute')
      case $previous in
        --constants | --row-constants | -o | --output | --expect) compopt -o default ;;
        --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --constants --row-constants --trace --print-constants --width --ext --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'gen')
      case $previous in
        --groth16 | -o | --output | --expect) compopt -o default ;;
        --random | --seed | --width | --ext) words='' ;;
        --device) words='auto gpu cpu' ;;
        --to) words='bin json text' ;;
        --points) words='g1 g2' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --random --seed --width --ext --points --groth16 --output --to --out-montgomery --expect --device --verbose --quiet --help'; else :; fi ;;
      esac
      ;;
    'convert')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --from | --to) words='bin json text' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
        --in-order | --out-order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --out-layout | --layout) words='rows columns' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --in-order --out-order --out-layout --width --ext --layout --rows --from --reduce --in-montgomery --random --seed --output --to --out-montgomery --expect --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'devices')
      case $previous in
        --to) words='text json' ;;
        *) if [[ $current == -* ]]; then words='--to --verbose --quiet --help'; else :; fi ;;
      esac
      ;;
    'run')
      case $previous in
        -o | --output) compopt -o default ;;
        -i | --input | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --to) words='bin json text' ;;
        *) if [[ $current == -* ]]; then words='--input --output --to --device --max-memory --verify --bench --no-verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'check')
      case $previous in
        --junit) compopt -o default ;;
        --filter | --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        *) if [[ $current == -* ]]; then words='--filter --junit --device --max-memory --verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    '')
      case $previous in
        --max-memory) words='' ;;
        --device) words='auto gpu cpu' ;;
        --to) words='text json' ;;
        *) if [[ $current == -* ]]; then words='--bench --to --no-verify --device --max-memory --verbose --quiet --help --version'; else words=$commands; fi ;;
      esac
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _zkgpu zkgpu
