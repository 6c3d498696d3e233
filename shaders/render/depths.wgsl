// The depth buffer, as a shading pass reads it.
#if multisampled
@group(3) @binding(0) var depths: texture_depth_multisampled_2d;
#else
@group(3) @binding(0) var depths: texture_depth_2d;
#endif
