use super::*;

#[test]
fn a_panic_in_a_native_function_ends_the_call_and_nothing_else() {
    let vm = Vm::new(&[]).unwrap();
    vm.lua.globals().set("broken", vm.native(|_| panic!("on purpose")).unwrap()).unwrap();
    let run = |code| {
        let function = vm.lua.create_registry_value(vm.compile(Some(0), code).unwrap()).unwrap();
        vm.call(&function, |_| (), |result| result.number())
    };
    for code in ["broken()", "pcall(broken) return 1", "string.gsub('a', 'a', broken)"] {
        let failure = run(code).unwrap_err();
        assert!(failure.message.contains("a fault in Tilewright"), "{code}: {}", failure.message);
        assert_eq!(run("return 2").ok(), Some(Some(2.0)));
    }
}
