// A thread's stack. WGSL clears a private array for every thread, and the deepest tape needs hundreds
// of registers, so only the first few are private. The rest lie in a buffer, a plane for each.
import package::generated::instructions::NEAR_REGISTERS;

@group(0) @binding(3) var<storage, read_write> farRegisters: array<vec4f>;

var<private> nearRegisters: array<vec4f, NEAR_REGISTERS>;
var<private> ownSlot: u32;
var<private> slots: u32;

fn takeRegisters(slot: u32, slotsInAll: u32) {
  ownSlot = slot;
  slots = slotsInAll;
}

fn registerAt(index: u32) -> vec4f {
  if index < NEAR_REGISTERS {
    return nearRegisters[index];
  }
  return farRegisters[(index - NEAR_REGISTERS) * slots + ownSlot];
}

fn setRegister(index: u32, value: vec4f) {
  if index < NEAR_REGISTERS {
    nearRegisters[index] = value;
  } else {
    farRegisters[(index - NEAR_REGISTERS) * slots + ownSlot] = value;
  }
}
