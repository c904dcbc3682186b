"""All handling of compiled code. Only kernels import `compiling`; the rest of the app knows only `ready`."""
