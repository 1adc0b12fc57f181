#pragma once

#include <memory>
#include <utility>

namespace talus {

/// Tells the process that made an object from a child that got a copy by a fork. The child has none of the
/// object's threads, so it could wait for ever for them, or for a lock that one of them held.
class HomeProcess {
public:
    bool is_here() const { return forks_ == fork_count(); }

private:
    /// How many forks lie between the first process to ask and this one. Unlike a process's id, it takes no
    /// system call.
    static int fork_count();

    int forks_ = fork_count();
};

/// For an object with threads. A forked child never destroys it.
template <class T, class... Arguments>
std::shared_ptr<T> make_shared_at_home(Arguments&&... arguments) {
    return {new T(std::forward<Arguments>(arguments)...), [home = HomeProcess()](T* object) {
                if (home.is_here()) delete object;
            }};
}

}  // namespace talus
