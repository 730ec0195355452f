extension Sandbox {
  /// Runs a script beside a shell in tmux. `see` waits for text to be on the screen, and `gone` for it to leave.
  func drive(_ script: String) async -> Output {
    await shell(
      """
      export LANG=C.UTF-8 SHELL=/bin/sh
      t() { tmux -u -S "$HOME/tmux" "$@"; }
      keys() { t send-keys "$@"; }
      shows() { t capture-pane -p | grep -qF -- "$1"; }
      await() { for _ in $(seq 1200); do "$@" && return; sleep 0.1; done; echo "never: $*"; t capture-pane -p; exit 1; }
      hides() { ! shows "$1"; }
      see() { await shows "$1"; }
      gone() { await hides "$1"; }
      trap 't kill-server' EXIT
      t -f /dev/null new-session -d -x 100 -y 28 "PATH='$PATH' PS1='ready> ' bash --norc"
      see 'ready>'
      \(script)
      """)
  }
}
