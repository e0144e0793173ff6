# bash completion for zkgpu(1)

_zkgpu_options() {
  local mathematics='--field --hash --like'
  local shape='--width --ext'
  local input='--rows --from --reduce --in-montgomery --random --seed'
  local output='--output --to --out-montgomery --expect'
  local running='--device --max-memory --verify --bench --no-verify'
  local matrix="$input $output $running"

  echo --verbose --quiet --help
  case $1 in
    ntt) echo "$mathematics $shape $matrix --layout --inverse --coset --shift --negacyclic --blowup --size
               --root --in-order --out-order" ;;
    ring-mul) echo "$mathematics $matrix --degree --op --cyclic" ;;
    fri-fold) echo "$mathematics $shape $matrix --challenge --arity --order --shift --folded" ;;
    merkle) echo "$mathematics $shape $matrix --layout --leaves --log-rows-per-query --cap-height --open
                  --tree --check" ;;
    grind) echo "$mathematics $output $running --from --reduce --in-montgomery --bits --duplex --start --count
                 --check" ;;
    groth16-h) echo "--field --like $matrix --form --out-order --unchecked --r1cs --zkey --witness" ;;
    permute) echo "$mathematics $shape $matrix" ;;
    gen) echo "$mathematics $shape $output --random --seed --device" ;;
    convert) echo "$mathematics $shape $matrix --layout --in-order --out-order --out-layout" ;;
    devices) echo --to ;;
    run) echo "$running --input --output --to" ;;
    check) echo --filter --junit --device --max-memory --verify ;;
    '') echo --bench --to --no-verify --device --max-memory --version ;;
  esac
}

_zkgpu() {
  local commands='ntt ring-mul fri-fold merkle grind groth16-h permute gen convert devices run check'
  local current=$2 previous=$3 command='' word words=''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -z $command && " $commands " == *" $word "* ]] && command=$word
  done

  # bash makes a word of the = in --field=babybear.
  if [[ ${COMP_WORDS[COMP_CWORD]} != = && $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

  case $command:$previous in
    *:-f | *:--field) words='goldilocks babybear koalabear bn254 bls12-381' ;;
    *:--hash) words='poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5' ;;
    *:--like) words='jali triton plonky3 openvm bellman arkworks gnark snarkjs' ;;
    :--to | devices:--to) words='text json' ;;
    *:--from | *:--to) words='bin json text' ;;
    *:--order | *:--in-order | *:--out-order) words='natural bit-reversed' ;;
    *:--layout | *:--out-layout) words='rows columns' ;;
    *:--op) words='mul add sub pointwise' ;;
    *:--leaves) words='rows digests' ;;
    *:--duplex) words='plain length-tagged' ;;
    *:--form) words='coefficients odd-coset' ;;
    *:--device) words='auto gpu cpu' ;;
    *:-o | *:--output | *:--expect) compopt -o default ;;
    *:--width | *:--ext | *:--rows | *:--random | *:--seed | *:--max-memory | *:--shift | *:--blowup | \
      *:--size | *:--root | *:--degree | *:--challenge | *:--arity | *:--folded | *:--log-rows-per-query | \
      *:--cap-height | *:--open | *:--bits | *:--start | *:--count | grind:--check | *:--filter | \
      *:-i | *:--input) ;;
    *)
      if [[ $current == -* ]]; then
        words=$(_zkgpu_options "$command")
      elif [[ -z $command ]]; then
        words=$commands
      elif [[ $command != gen && $command != devices ]]; then
        compopt -o default
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -F _zkgpu zkgpu
