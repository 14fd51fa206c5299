/* Linked into the sanitizer build. Mesa unloads its driver before LeakSanitizer looks, which turns
 * the driver's own tables into leaks from a module with no name to suppress them by. */
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
