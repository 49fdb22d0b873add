/* Validates the order of the layered sun's gradient stops. */
static const char *check_layered_sun_params(LayeredSunParams params) {
    if (params.inner_stop > params.middle_stop)
        return "inner_stop is above middle_stop; lower the first or raise the second";
    if (params.middle_stop > params.outer_stop)
        return "middle_stop is above outer_stop; lower the first or raise the second";
    return nullptr;
}
