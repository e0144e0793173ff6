// This follows zkey_new.js and zkey_utils.js of snarkjs 0.7.6.
#include "engine/protocols/groth16/keys/hashing.hpp"

#include "engine/base/parallel.hpp"
#include "engine/curves/group_law.hpp"
#include "engine/data/region.hpp"

namespace zkgpu {
namespace {

// So many points are converted at a time, which keeps them in the cache for the hash.
constexpr uint64_t points_at_once = 1 << 15;

// Reversing all the bytes of a coordinate also puts c1 first.
void to_hashed_form(const Group& group, std::span<const std::byte> points, std::span<std::byte> target) {
  with_group(group, [&]<class F>(F) {
    parallel_ranges(points.size(), 1024 * sizeof(F), [&](uint64_t at, uint64_t end) {
      for (; at < end; at += sizeof(F)) {
        auto parts = load<std::array<Fq<F::group.curve>, F::group.degree>>(&points[at]);
        for (auto& part : parts) part.residue = part.residue == 0 ? 0 : part.value();
        auto words = std::bit_cast<std::array<uint64_t, sizeof(F) / sizeof(uint64_t)>>(parts);
        std::ranges::reverse(words);
        for (uint64_t& word : words) word = __builtin_bswap64(word);
        store(&target[at], words);
      }
    });
  });
}

// This is the field arithmetic of wasmcurves 0.2.2, on integers that need not be below q. Its results then
// depend on just where it reduces.
template <class F>
struct Unreduced {
  using Word = F::Word;
  using Wide = Uint<2 * sizeof(Word) / sizeof(uint64_t) + 1>;

  Word value;

  static Unreduced cut(const Wide& sum) { return {Word{sum >= F::q ? sum - F::q : sum}}; }
  [[nodiscard]] Unreduced twice() const { return cut(Wide{value} + value); }
  [[nodiscard]] F reduced() const { return F{value} * F::one(); }

  friend Unreduced operator-(const Unreduced& a, const Unreduced& b) {
    return {a.value - b.value + (a.value < b.value ? F::q : 0)};
  }
  friend Unreduced operator*(const Unreduced& a, const Unreduced& b) {
    Wide sum = Wide{a.value} * b.value;
    for (size_t i = 0; i < a.value.words.size(); ++i)
      sum = (sum + Wide{F::q} * -(sum.words[0] * montgomery::word_inverse(F::q.words[0]))) >> 64;
    return cut(sum);
  }
};

// Where the domain is as large as the file allows, snarkjs reads one power past the end of their section. So
// it takes the next section's header and first bytes for a point, and subtracts `last` from that by the
// formula mmadd-2007-bl. The result is on no curve, but it is part of the hash.
Point difference_past_the_end(const PowersOfTau& ptau, const Point& last) {
  return with_curve(ptau.curve, [&]<class F>(F) {
    constexpr uint32_t next_section = 3;
    const std::span<const std::byte> next = ptau[Series::tau_g2].bytes();
    std::array<std::byte, sizeof(Affine<F>)> misread{};
    store(&misread[0], next_section);
    store(&misread[4], uint64_t{next.size()});
    std::copy_n(next.begin(), misread.size() - 12, &misread[12]);

    using Pair = std::array<Unreduced<F>, 2>;
    const auto [x, y] = std::bit_cast<Pair>(misread);
    const auto [u, v] = (-last).typed<Pair>();
    const Unreduced<F> h = u - x, s = (v - y).twice(), i = (h * h).twice().twice(), j = h * i, t = x * i;
    const Unreduced<F> new_x = s * s - j - t.twice(), new_y = (t - new_x) * s - (y * j).twice();
    const F z = h.twice().reduced();
    return Point::of(Xyzz<F>{new_x.reduced(), new_y.reduced(), z.squared(), z.squared() * z}.affine());
  });
}

}  // namespace

void hash_point(Blake2b& hash, const Point& point) {
  std::vector<std::byte> hashed(point.bytes().size());
  to_hashed_form(point.group(), point.bytes(), hashed);
  hash.add(hashed);
}

void hash_record(Blake2b& hash, const Contribution& record) {
  for (const Point& point : {record.delta, record.s, record.d_s, record.d_q}) hash_point(hash, point);
  hash.add(record.transcript);
}

Hash512 contribution_hash(const Contribution& record) {
  Blake2b hash;
  hash_record(hash, record);
  return hash.finish();
}

CircuitHash::CircuitHash(const ProvingKey& key) {
  const auto& [alpha, beta, gamma, delta, public_wires] = key.verifying;
  for (const Point& point : {alpha, key.beta_g1, beta, gamma, key.delta_g1, delta}) hash_point(hash_, point);
}

void CircuitHash::add_list(const Matrix& points) {
  later([=, this] {
    hash_length(points.shape().rows);
    hash_points(points);
  });
}

// The list has n - 1 points. But snarkjs works in chunks of 2^14, and makes its last chunk whole if it is not
// the first, so from n = 2^15 on it hashes one more.
void CircuitHash::add_vanishing_multiples(const PowersOfTau& ptau, uint64_t n) {
  later([=, this] {
    const Matrix& powers = ptau[Series::tau_g1];
    hash_length(n - 1);
    Matrix room(powers.shape().with_rows(std::min(n, points_at_once)));
    for (uint64_t first = 0; first < n - 1 && !is_abandoned_; first += points_at_once) {
      const uint64_t count = std::min(points_at_once, n - 1 - first);
      const Matrix high = powers.row_range(n + first, count), low = powers.row_range(first, count);
      Matrix differences = room.row_range(0, count);
      copy_in_parallel(high.bytes(), differences.writable_bytes());
      add_points(low.shape().group(), low.bytes(), differences.writable_bytes(), Sign::minus);
      hash_points(differences);
      for (const Matrix& used : {high, low}) ptau.release(used);
    }
    if (n < pow2(15)) return;
    const Point last = powers.point(n - 1);
    hash_point(hash_, 2 * n <= powers.shape().rows ? powers.point(2 * n - 1) + -last
                                                   : difference_past_the_end(ptau, last));
  });
}

Hash512 CircuitHash::finish() {
  if (last_.valid()) last_.get();
  return hash_.finish();
}

// With both policies, a system that has no thread to spare hashes when the result is asked for. The
// captures are shared, since std::async then uses the function object a second time.
void CircuitHash::later(std::function<void()> work) {
  const auto threads = static_cast<unsigned>(thread_count());
  const auto earlier = std::make_shared<std::future<void>>(std::move(last_));
  const auto own = std::make_shared<std::function<void()>>(std::move(work));
  last_ = std::async(std::launch::async | std::launch::deferred, [=] {
    if (earlier->valid()) earlier->get();
    ThreadPool pool(threads);
    const ThreadPool::Use use(&pool);
    std::exchange(*own, nullptr)();
  });
}

void CircuitHash::hash_length(uint64_t length) {
  const uint32_t big_endian = __builtin_bswap32(static_cast<uint32_t>(length));
  hash_.add(std::as_bytes(std::span(&big_endian, 1)));
}

void CircuitHash::hash_points(const Matrix& points) {
  const Shape& shape = points.shape();
  std::vector<std::byte> hashed;
  for (uint64_t first = 0; first < shape.rows && !is_abandoned_; first += points_at_once) {
    const Matrix piece = points.row_range(first, std::min(points_at_once, shape.rows - first));
    hashed.resize(piece.bytes().size());
    to_hashed_form(shape.group(), piece.bytes(), hashed);
    hash_.add(hashed);
  }
}

}  // namespace zkgpu
