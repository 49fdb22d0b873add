@tool
extends RefCounted
## Interpolates the sun, moon, planets and stars from the exported ephemeris table. A position is a
## fractional row index, in hours.

const MOON_RADIUS_IN_EARTH_RADII := 0.27239
const EARTH_FLATTENING := 1.0 / 298.257

## False if the observer's location has keyframes: positions then map to scene time, and there is no
## time of day.
var has_clock: bool
## Rows per second, after the last keyframe.
var rate: float
## Degrees north.
var latitude: float

var _data: Dictionary
var _rows: PackedFloat32Array
var _offset := 0.0


func _init(data: Dictionary = {}) -> void:
	if data.is_empty():
		return
	var file: Resource = data.rows
	var bytes: PackedByteArray = file.get_meta(&"bytes")
	_data = data
	_rows = bytes.to_float32_array()
	has_clock = data.has_clock
	rate = data.rate_after
	latitude = data.lat_deg


func get_position(time: float) -> float:
	var period: float = _data.period
	return fposmod(_map_time(time) + _offset, period)


## Sets the time mapping to reach [param position] at [param time], and to continue at
## [param new_rate].
func set_time_mapping(time: float, position: float, new_rate: float) -> void:
	rate = new_rate
	_offset = position - _map_time(time)


## Returns the ephemeris uniforms by name. At another latitude the directions are only rotated,
## except for the moon's, which is corrected for parallax.
func get_uniforms(position: float) -> Dictionary:
	var row := _interpolate_row(position)
	var table_latitude: float = _data.lat_deg
	var rotation := Basis(Vector3.RIGHT, deg_to_rad(latitude - table_latitude))
	var moon_index: int = _data.moon_at
	var radius_index: int = _data.moon_radius_at
	var earth_radius := sin(row[radius_index]) / MOON_RADIUS_IN_EARTH_RADII
	var table_observer := earth_radius * _get_observer(table_latitude)
	var geocentric := rotation * (_read_vector(row, moon_index) + table_observer)
	var moon := geocentric - earth_radius * _get_observer(latitude)
	row[radius_index] /= moon.length()
	var uniforms := {}
	for member: Dictionary in _data.members:
		var index: int = member.first
		if member.count == 1:
			uniforms[member.uniform] = row[index]
			continue
		var direction := moon.normalized() if index == moon_index else rotation * _read_vector(row, index)
		uniforms[member.uniform] = direction
		if member.count == 4:
			uniforms[member.uniform] = Vector4(direction.x, direction.y, direction.z, row[index + 3])
	return uniforms


## Returns the observer's geocentric position at a latitude, in Earth radii.
func _get_observer(degrees: float) -> Vector3:
	var angle := deg_to_rad(degrees)
	return Vector3.UP + EARTH_FLATTENING * Vector3(0.0, -pow(sin(angle), 2.0), sin(2.0 * angle))


func _read_vector(row: PackedFloat64Array, index: int) -> Vector3:
	return Vector3(row[index], row[index + 1], row[index + 2])


## Lagrange interpolation of the nearest rows.
func _interpolate_row(position: float) -> PackedFloat64Array:
	var margin: int = _data.margin
	var row_floats: int = _data.row_floats
	var base_row := floori(position)
	var row := PackedFloat64Array()
	row.resize(row_floats)
	for node in range(1 - margin, margin + 1):
		var weight := 1.0
		for other in range(1 - margin, margin + 1):
			if other != node:
				weight *= (position - base_row - other) / (node - other)
		var start := (base_row + node + margin) * row_floats
		for index in row_floats:
			row[index] += weight * _rows[start + index]
	return row


func _map_time(time: float) -> float:
	var times: Array = _data.times_s
	var positions: Array = _data.places
	var next := times.bsearch(time, false)
	var last := maxi(next - 1, 0)
	var slope: float = _data.rate_before if next == 0 else _data.rate_after
	if next > 0 and next < times.size():
		slope = 1.0 * (positions[next] - positions[last]) / (times[next] - times[last])
	return positions[last] + (time - times[last]) * slope + (rate - _data.rate_after) * time
