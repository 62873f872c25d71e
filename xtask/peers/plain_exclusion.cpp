// The fewest cells to remove from an N by N board so that no polyomino of K cells fits, which is
// when every connected part that is left has fewer than K. A transfer matrix finds it cell by cell,
// with no placements and no hitting set.
//
// Usage: plain_exclusion K N, with K up to 8 and N up to 18.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

// Seven bits for the last cell of each column: the number of its part, and that part's size.
using State = unsigned __int128;
constexpr int WIDEST = 18;

struct Entry {
    State state;
    int removed;
};

// The fewest removed cells for each state.
struct Layer {
    std::vector<Entry> entries;
    std::vector<int> slots;

    void reset(size_t room) {
        size_t size = 16;
        while (size < 3 * room) size *= 2;
        entries.clear();
        slots.assign(size, -1);
    }

    void offer(const int* part, const int* size, int n, int removed) {
        int number[WIDEST + 2] = {}, numbers = 0;
        State state = 0;
        for (int x = n - 1; x >= 0; x--) {
            if (part[x] && !number[part[x]]) number[part[x]] = ++numbers;
            state = state << 7 | (part[x] ? number[part[x]] << 3 | size[part[x]] : 0);
        }
        unsigned long long hash = (unsigned long long)(state >> 64) * 0xD6E8FEB86659FD93 + state;
        hash = (hash ^ hash >> 31) * 0x9E3779B97F4A7C15 >> 32;
        for (;; hash++) {
            int& slot = slots[hash & (slots.size() - 1)];
            if (slot < 0) {
                slot = entries.size();
                return entries.push_back({state, removed});
            } else if (entries[slot].state == state) {
                entries[slot].removed = std::min(entries[slot].removed, removed);
                return;
            }
        }
    }
};

int main(int argc, char** argv) {
    int k = argc == 3 ? std::atoi(argv[1]) : 0, n = argc == 3 ? std::atoi(argv[2]) : 0;
    if (k < 1 || k > 8 || n < 1 || n > WIDEST) return std::fputs("usage: plain_exclusion K N\n", stderr), 2;
    Layer now, next;
    now.entries = {{0, 0}};
    for (int cell = 0; cell < n * n; cell++) {
        int x = cell % n, fresh = WIDEST + 1, empty = n * n;
        next.reset(2 * now.entries.size());
        // Nothing that has removed more than the state with no cell in its columns can beat it.
        for (auto [state, removed] : now.entries)
            if (state == 0) empty = removed;
        for (auto [state, removed] : now.entries) {
            if (state != 0 && removed >= empty) continue;
            int part[WIDEST], size[WIDEST + 2] = {};
            for (int at = 0; at < n; at++, state >>= 7) {
                part[at] = state >> 3 & 15;
                size[part[at]] = state & 7;
            }
            int above = part[x], left = x > 0 ? part[x - 1] : 0;
            part[x] = 0;
            next.offer(part, size, n, removed + 1);
            size[fresh] = 1 + size[above] + (left == above ? 0 : size[left]);
            if (size[fresh] >= k) continue;
            for (int at = 0; at < n; at++)
                if (at == x || (part[at] && (part[at] == above || part[at] == left))) part[at] = fresh;
            next.offer(part, size, n, removed);
        }
        std::swap(now, next);
    }
    int least = n * n;
    for (auto entry : now.entries) least = std::min(least, entry.removed);
    std::printf("%d\n", least);
}
