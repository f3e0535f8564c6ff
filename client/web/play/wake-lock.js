// Keeps the screen on during a round, where the browser allows it.

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", renew);

/** @param {boolean} awake */
export function stayAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}
