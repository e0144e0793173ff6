# bash completion for zkgpu(1)
# `./dev completions` writes this file from the options' declarations.

_zkgpu() {
  local commands='ntt ring-mul fri-fold merkle grind fri-prove stark-quotient groth16-h msm groth16-prove groth16-verify groth16-setup groth16-contribute groth16-audit groth16-export ptau-prepare permute gen convert devices run check'
  local current=$2 previous=$3 command='' word words=''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $word "* ]] && command=$word
  done

  # bash makes a word of the = in --field=babybear.
  if [[ ${COMP_WORDS[COMP_CWORD]} != = && $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

  case $command in
    'ntt')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --shift | --blowup | --size | --root | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        --group) words='g1 g2' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 plonky3-0.8 openvm bellman arkworks gnark snarkjs' ;;
        --in-endian | --out-endian) words='little big' ;;
        --in-order | --out-order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --inverse --coset --shift --negacyclic --blowup --size --root --in-order --out-order --group --width --ext --layout --points-montgomery --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'ring-mul')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --modulus | --degree | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali' ;;
        --in-endian | --out-endian) words='little big' ;;
        --op) words='mul add sub pointwise' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --modulus --degree --op --cyclic --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'fri-fold')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --challenge | --arity | --shift | --root | --ext-poly | --folded | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear' ;;
        --in-endian | --out-endian) words='little big' ;;
        --order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --like) words='triton plonky3 plonky3-0.8' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --challenge --arity --order --shift --root --ext-poly --folded --width --ext --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'merkle')
      case $previous in
        --tree | --check | --constants | --row-constants | -o | --output | --expect | --baseline) compopt -o default ;;
        --log-rows-per-query | --cap-height | --open | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear bn254' ;;
        --in-endian | --out-endian) words='little big' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        --leaves) words='rows digests' ;;
        --like) words='triton plonky3 plonky3-0.8 openvm' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --leaves --log-rows-per-query --cap-height --open --tree --check --insecure-leaves --constants --row-constants --width --ext --layout --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'grind')
      case $previous in
        --constants | --row-constants | -o | --output | --expect | --baseline) compopt -o default ;;
        --bits | --start | --count | --check | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear' ;;
        --from) words='json' ;;
        --out-endian) words='little big' ;;
        --duplex) words='plain length-tagged' ;;
        --like) words='plonky3 plonky3-0.8 openvm' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear poseidon2-goldilocks keccak' ;;
        --challenger) words='usual rows' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --bits --duplex --start --count --check --constants --row-constants --challenger --from --reduce --in-montgomery --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'fri-prove')
      case $previous in
        --transcript | --check | --constants | --row-constants | -o | --output | --expect | --baseline) compopt -o default ;;
        --blowup | --queries | --batches | --shift | --points | --zeta | --arity | --final-length | --batch-bits | --commit-bits | --query-bits | --cap-height | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear' ;;
        --in-endian | --out-endian) words='little big' ;;
        --hash) words='poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --layout) words='rows columns' ;;
        --like) words='triton plonky3 plonky3-0.8' ;;
        --challenger) words='usual rows' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --blowup --queries --transcript --unchecked --check --batches --shift --points --zeta --arity --final-length --batch-bits --commit-bits --query-bits --cap-height --full-paths --constants --row-constants --challenger --width --ext --layout --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'stark-quotient')
      case $previous in
        --program | -o | --output | --expect | --baseline) compopt -o default ;;
        --alpha | --public-values | --blowup | --chunks | --shift | --ext-poly | --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        -f | --field) words='babybear koalabear' ;;
        --from | --to) words='bin json text npy hex' ;;
        --in-endian | --out-endian) words='little big' ;;
        --like) words='plonky3 plonky3-0.8' ;;
        --layout) words='rows columns' ;;
        *) if [[ $current == -* ]]; then words='--field --like --program --alpha --public-values --blowup --chunks --shift --ext-poly --width --ext --layout --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-h')
      case $previous in
        --r1cs | --zkey | --witness | -o | --output | --expect | --baseline) compopt -o default ;;
        --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --like) words='bellman arkworks gnark snarkjs' ;;
        --from | --to) words='bin json text npy hex' ;;
        --form) words='coefficients odd-coset' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --in-endian | --out-endian) words='little big' ;;
        --out-order) words='natural bit-reversed' ;;
        *) if [[ $current == -* ]]; then words='--field --like --form --out-order --unchecked --r1cs --zkey --witness --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'msm')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --width | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='bn254 bls12-381' ;;
        --group) words='g1 g2' ;;
        --in-endian | --out-endian) words='little big' ;;
        *) if [[ $current == -* ]]; then words='--field --group --compressed --points-montgomery --width --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-prove')
      case $previous in
        --r1cs | --sym | --batch | -o | --output | --expect | --baseline) compopt -o default ;;
        --blinding | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='bn254 bls12-381' ;;
        --in-endian | --out-endian) words='little big' ;;
        *) if [[ $current == -* ]]; then words='--field --r1cs --sym --unchecked --blinding --insecure-key --batch --from --in-endian --length-prefix --random --seed --output --to --out-endian --ethereum --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-verify')
      case $previous in
        --device) words='auto gpu vulkan software cpu' ;;
        --from) words='bin json text npy hex' ;;
        --in-endian) words='little big' ;;
        *) if [[ $current == -* ]]; then words='--insecure-key --from --in-endian --ethereum --device --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-setup')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --name | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        -f | --field) words='bn254 bls12-381' ;;
        *) if [[ $current == -* ]]; then words='--initial --name --insecure-key --field --random --seed --output --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-contribute')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --name | --beacon | --beacon-log-iterations | --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        -f | --field) words='bn254 bls12-381' ;;
        *) if [[ $current == -* ]]; then words='--name --beacon --beacon-log-iterations --field --random --seed --output --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-audit')
      case $previous in
        -o | --output | --baseline) compopt -o default ;;
        --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        -f | --field) words='bn254 bls12-381' ;;
        --to) words='text json' ;;
        *) if [[ $current == -* ]]; then words='--insecure-key --field --random --seed --output --to --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'groth16-export')
      case $previous in
        -o | --output | --expect) compopt -o default ;;
        --device) words='auto gpu vulkan software cpu' ;;
        *) if [[ $current == -* ]]; then words='--insecure-key --output --expect --device --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'ptau-prepare')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --random | --seed | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        -f | --field) words='bn254 bls12-381' ;;
        *) if [[ $current == -* ]]; then words='--field --random --seed --output --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'permute')
      case $previous in
        --constants | --row-constants | -o | --output | --expect | --baseline) compopt -o default ;;
        --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear bn254' ;;
        --in-endian | --out-endian) words='little big' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks' ;;
        --like) words='triton plonky3 plonky3-0.8 openvm' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --constants --row-constants --trace --print-constants --width --ext --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'gen')
      case $previous in
        --groth16 | --ptau | -o | --output | --expect) compopt -o default ;;
        --random | --seed | --width | --ext | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --to) words='bin json text npy hex' ;;
        --points) words='g1 g2' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 plonky3-0.8 openvm bellman arkworks gnark snarkjs' ;;
        --out-endian) words='little big' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --random --seed --width --ext --points --groth16 --ptau --output --to --out-endian --out-montgomery --expect --device --max-memory --verbose --quiet --help'; else :; fi ;;
      esac
      ;;
    'convert')
      case $previous in
        -o | --output | --expect | --baseline) compopt -o default ;;
        --width | --ext | --rows | --random | --seed | --max-memory) words='' ;;
        --length-prefix) words='4 8' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --from | --to) words='bin json text npy hex' ;;
        -f | --field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
        --like) words='jali triton plonky3 plonky3-0.8 openvm bellman arkworks gnark snarkjs' ;;
        --in-endian | --out-endian) words='little big' ;;
        --in-order | --out-order) words='natural bit-reversed' ;;
        --hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5 poseidon2-goldilocks keccak' ;;
        --out-layout | --layout) words='rows columns' ;;
        *) if [[ $current == -* ]]; then words='--field --hash --like --in-order --out-order --out-layout --width --ext --layout --rows --from --in-endian --length-prefix --reduce --in-montgomery --random --seed --output --to --out-endian --out-montgomery --expect --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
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
        -o | --output | --baseline) compopt -o default ;;
        -i | --input | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --to) words='bin json text npy hex' ;;
        *) if [[ $current == -* ]]; then words='--input --output --to --device --max-memory --verify --bench --no-verify --baseline --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    'check')
      case $previous in
        --junit) compopt -o default ;;
        --filter | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --to) words='text json' ;;
        *) if [[ $current == -* ]]; then words='--filter --to --junit --device --max-memory --verify --verbose --quiet --help'; else compopt -o default; fi ;;
      esac
      ;;
    '')
      case $previous in
        --baseline | -o | --output) compopt -o default ;;
        --filter | --max-memory) words='' ;;
        --device) words='auto gpu vulkan software cpu' ;;
        --to) words='text json' ;;
        *) if [[ $current == -* ]]; then words='--bench --filter --baseline --output --to --no-verify --device --max-memory --verbose --quiet --help --version'; else words=$commands; fi ;;
      esac
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _zkgpu zkgpu
