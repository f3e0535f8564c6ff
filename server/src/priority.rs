//! Threads that give way to the racers' whenever both have work.

/// `niceness` is 1 to 19. Only Linux sets it for one thread. Where that fails, a separate thread still does most of the good.
pub fn give_way(niceness: i32) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), niceness);
    #[cfg(not(target_os = "linux"))]
    let _ = niceness;
}
