// The arguments of drawIndexedIndirect.
struct Draw { indices: u32, instances: atomic<u32>, firstIndex: u32, baseVertex: u32, firstInstance: u32 }
