; The bodies that WebAssembly has in place of the kernel's replaceable functions.

declare i32 @clock_says_stop() "wasm-import-module"="host" "wasm-import-name"="timeIsUp"

define i32 @time_is_up() {
  %answer = call i32 @clock_says_stop()
  ret i32 %answer
}
