# shellcheck shell=bash
# Prints each command's status and a digest of its output. Messages are no part of the promise.
try() {
  zkgpu "$@" >output 2>/dev/null
  echo "$? $(sha256sum <output | head -c 12) $*"
}

# Prints the keys of a report, of which later releases may have more.
has_keys() {
  local report key
  report=$(cat)
  for key; do [[ $report == *"\"$key\":"* ]] && echo "has $key"; done
}

for stored in matrix.bin matrix.json matrix.txt matrix.csv; do
  try convert -f babybear --width 2 --ext 2 "$stored" --to bin
  try ntt -f babybear --random 8 --width 2 --ext 2 --expect "$stored"
done
try -q ntt --field=BabyBear --width 2 --ext 2 matrix.json --inverse --out-order bit-reversed
try ntt -f goldilocks --random 2^4 --blowup 2 --shift -1 --out-montgomery --to text
try ntt --like snarkjs --random 6 --size 8 --negacyclic --max-memory 1MiB
try ring-mul --like jali --degree 8 --random 3 --cyclic --seed 0x10
try fri-fold --like triton --random 16 --arity 4,2 --challenge 3,5,7 --challenge '[1, 2, 3]' --folded 1 --to json
try merkle --like openvm matrix.json --open 1 --open 6 --expect proof.json
try merkle --like plonky3 -f koalabear --random 5 --width 3 --open 4 --tree /dev/null
try merkle --check proof.json --rows 8 --width 4 --expect root.txt
try merkle --check capped.json --expect capped.json
try grind --bits 8 proof.json --expect witness.json
try grind --like plonky3 -f babybear --bits 6 sponge.json --start 2 --count 2^12
try groth16-h --like gnark -f bn254 --random 5 --to text
try permute --hash poseidon2-bn254 --random 2 --width 2
try run job.yaml --input trace=matrix.json
try run job.yaml -i trace=matrix.txt --to text

try ntt -f babybear matrix.json --expect matrix.json
try grind --bits 30 proof.json --count 1
try ntt -f babybear --random 3
try ntt -f babybear --random 4 --coset --negacyclic
try run job.yaml
try ntt -f babybear --random 4 -o absent/out.bin
try ntt -f babybear --random 4 --device 99

zkgpu ntt -q -f babybear --random 4 --bench --to json |
  has_keys version command label args field device device_type driver rows width runs verified kernel_ms min median \
    p95 upload_ms download_ms startup_ms parts elements_per_s
zkgpu devices --to json |
  has_keys index name type driver api_version memory_bytes allocation_bytes shared_bytes invocations subgroup_size \
    usable reason
