# shellcheck shell=bash
# Prints each command's status and a digest of its output. Messages are no part of the promise.
try() {
  zkgpu "$@" >output 2>/dev/null
  echo "$? $(sha256sum <output | head -c 12) $*"
}

try convert -f babybear trace.npy --to hex --out-endian big
try permute -f babybear --constants instance.json --random 2 --to text
try merkle --check own.json --constants instance.json --expect own.json
try merkle --hash keccak -f koalabear --random 4 --width 3,1 --open 2 --expect keccak.json
try fri-prove --like plonky3 -f babybear --queries 2 --query-bits 2 trace.npy --expect plonky3.json
try fri-prove --check plonky3.json --expect plonky3.json
try fri-prove --check plonky3.json --rows 8 --width 2 --queries 2 --query-bits 2 --expect root.txt
try fri-prove --like triton --queries 2 codeword.npy --expect triton.json
try fri-prove --check triton.json --expect triton.json
try groth16-verify chain.zkey public.json proof.json
try groth16-prove chain.zkey chain.wtns --blinding 3,5
try groth16-prove chain.zkey --batch - --blinding 3,5 <<<chain.wtns
try msm -f bls12-381 --random 3
try ring-mul --modulus 3329 --degree 4 --random 2 --to text
try run job.yaml

try fri-prove --check plonky3.json --expect triton.json
try groth16-verify chain.zkey <(echo '["5"]') proof.json | cut -c -14

# The stored report is found to be of the same work.
zkgpu ntt -q -f babybear --random 4 --bench --baseline report.json --to json | grep -c '"ratio": *[0-9]'
